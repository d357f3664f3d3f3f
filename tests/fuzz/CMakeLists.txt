add_library(fuzz_targets STATIC)
botarena_sources(fuzz_targets *_targets.cc)
target_link_libraries(fuzz_targets PUBLIC test_support botarena_own_games)

add_executable(fuzz_test fuzz_test.cc)
target_link_libraries(fuzz_test PRIVATE fuzz_targets botarena_server GTest::gmock_main)
gtest_discover_tests(fuzz_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# Only the preset `fuzz` can link it, but every build compiles it.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer-no-link")
  # The server's parsers without the rest of it, which would take long to instrument.
  set(parsers config/languages.cc api/uploads/contents.cc api/uploads/detection.cc
      api/uploads/manifest.cc api/uploads/projects.cc
      api/uploads/recipe.cc web/fields.cc web/http.cc web/maze_body.cc
      web/messages.cc)
  list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/server/)
  add_executable(fuzzer fuzzer.cc ${parsers})
  target_link_libraries(fuzzer PRIVATE absl::time PkgConfig::URIPARSER utf8::cpp ZLIB::ZLIB)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT fuzzer.cc)
endif()
target_link_libraries(fuzzer PRIVATE fuzz_targets)
