find_package(doctest REQUIRED)
add_library(work_clock OBJECT work_clock.cpp)  # which must not count its own work
add_executable(limits_sweep sweep.cpp ../cpp/main.cpp)
target_link_libraries(limits_sweep PRIVATE shangyou work_clock doctest::doctest)
