cmake_minimum_required(VERSION 3.20)

file(STRINGS python/shangyou/_version.py release REGEX "^__version__ = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" release "${release}")
project(shangyou VERSION ${release} LANGUAGES CXX)

option(SHANGYOU_PYTHON "Build the Python extension" OFF)
option(SHANGYOU_TESTS "Build the C++ tests, which need doctest" OFF)
option(SHANGYOU_WERROR "Treat warnings as errors" OFF)
option(SHANGYOU_UNITY "Compile many files as one: a quicker whole build, but slower small rebuilds" ON)
option(SHANGYOU_COUNT_WORK "Build the sweep of limits, and a library that counts its work" OFF)
set(SHANGYOU_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(MSVC)
  add_compile_options(/utf-8 /bigobj)
else()
  add_compile_options(-Wall -Wextra $<$<BOOL:${SHANGYOU_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  add_compile_options(-Wno-bitwise-instead-of-logical)  # hot code uses & to avoid a branch
endif()
if(SHANGYOU_SANITIZE)
  add_compile_options(-fsanitize=${SHANGYOU_SANITIZE} -fno-sanitize-recover=all -O1 -g1 -UNDEBUG)
  add_link_options(-fsanitize=${SHANGYOU_SANITIZE})
endif()

add_subdirectory(cpp)

foreach(engine climbing shengji)
  add_executable(fit_${engine} EXCLUDE_FROM_ALL bench/fit/${engine}.cpp)
  target_link_libraries(fit_${engine} PRIVATE shangyou)
endforeach()

if(SHANGYOU_COUNT_WORK)
  target_compile_options(shangyou PUBLIC -fsanitize-coverage=trace-pc -O1)
  add_subdirectory(tests/limits)
endif()

if(SHANGYOU_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()
