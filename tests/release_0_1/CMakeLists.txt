cmake_minimum_required(VERSION 3.20)
project(release_0_1 LANGUAGES CXX)

find_package(shangyou 0.1 REQUIRED)
add_executable(release_0_1 main.cpp)
target_link_libraries(release_0_1 PRIVATE shangyou::shangyou)
