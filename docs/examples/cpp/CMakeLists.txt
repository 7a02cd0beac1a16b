cmake_minimum_required(VERSION 3.20)
project(endgame LANGUAGES CXX)

find_package(shangyou 0.1 REQUIRED)
add_executable(endgame endgame.cpp)
target_link_libraries(endgame PRIVATE shangyou::shangyou)
