add_library(fuzz_targets STATIC)
botarena_sources(fuzz_targets *_targets.cc)
# Without the rest of the server, which would take long to instrument.
foreach(parser fields http json)
  target_sources(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/server/web/${parser}.cc)
endforeach()
target_link_libraries(fuzz_targets PUBLIC test_support PRIVATE ZLIB::ZLIB)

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
