cmake_minimum_required(VERSION 3.20)
project(hooks LANGUAGES CXX)

set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)
find_package(shangyou REQUIRED)
pybind11_add_module(_hooks NO_EXTRAS hooks.cpp)
target_link_libraries(_hooks PRIVATE shangyou::shangyou)
