add_library(fuzz_targets STATIC)
botarena_sources(fuzz_targets *_targets.cc)
target_link_libraries(fuzz_targets PUBLIC test_support)

add_executable(fuzz_test fuzz_test.cc)
target_link_libraries(fuzz_test PRIVATE fuzz_targets GTest::gmock_main)
gtest_discover_tests(fuzz_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# Only the preset `fuzz` can link it, but every build compiles it.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer-no-link")
  add_executable(fuzzer fuzzer.cc)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT fuzzer.cc)
endif()
target_link_libraries(fuzzer PRIVATE fuzz_targets)
