find_package(doctest REQUIRED)
file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(shangyou_tests ${test_sources})
target_link_libraries(shangyou_tests PRIVATE shangyou doctest::doctest)
add_test(NAME shangyou_tests COMMAND shangyou_tests)

# The tests of threads alone, which spares ThreadSanitizer's build the rest.
add_executable(shangyou_thread_tests EXCLUDE_FROM_ALL main.cpp test_threads.cpp)
target_link_libraries(shangyou_thread_tests PRIVATE shangyou doctest::doctest)
