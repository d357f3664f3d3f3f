find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_library(test_support STATIC)
botarena_sources(test_support support/*.cc)
target_link_libraries(test_support PUBLIC botarena_match botarena_players botarena_stats GTest::gmock
                      PRIVATE nlohmann_json::nlohmann_json PostgreSQL::PostgreSQL ZLIB::ZLIB)
set_source_files_properties(support/fixtures.cc PROPERTIES
  COMPILE_DEFINITIONS BOTARENA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_source_files_properties(support/spawn.cc PROPERTIES
  COMPILE_DEFINITIONS BOTARENA_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# A test program of the files in `folder`, linked with the further arguments.
function(botarena_test name folder)
  add_executable(${name})
  botarena_sources(${name} ${folder}/*.cc)
  target_link_libraries(${name} PRIVATE test_support GTest::gmock_main ${ARGN})
  # Test bodies take longer to optimise than to run.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       NO_PRETTY_VALUES PROPERTIES TIMEOUT 600 LABELS ${name})
endfunction()

botarena_test(games_test sdk/games)
botarena_test(match_test sdk/match botarena_archive)
botarena_test(own_games_test sdk/match/own_games botarena_own_games)
botarena_test(server_test server botarena_admin botarena_peers botarena_uploads)
botarena_test(worker_test server/worker botarena_uploads botarena_worker)
add_dependencies(worker_test arena botarena_kit)
botarena_test(web_test server/web botarena_server)
botarena_test(e2e_test e2e botarena_server botarena_cli nlohmann_json::nlohmann_json)
add_dependencies(e2e_test arena arena-server)
add_subdirectory(sdk/python)

# These bring their own database, or would show nothing new on another.
set(not_on_postgres
  Postgres* SeveralServers* Fault* SqliteFile* Spreadsheets.* Import.* Links.* *Starter*
  *PlaysLocally* */Cycles* */CodinGame */EightSeats */NoBotOfItsOwn *OfficialTrace.* SeveralPrograms.*
  EveryCommand.* Languages.* CodeAbbeyIn.* Secrecy.* Events.EachFormat*)
list(JOIN not_on_postgres : not_on_postgres)

# Runs a test program again on PostgreSQL. Each shard starts PostgreSQL once.
function(botarena_test_on_postgres name shards)
  math(EXPR last "${shards} - 1")
  foreach(shard RANGE ${last})
    add_test(NAME OnPostgres.${name}.${shard}
             COMMAND ${name} --gtest_brief --gtest_filter=-${not_on_postgres})
    set_tests_properties(OnPostgres.${name}.${shard} PROPERTIES
      ENVIRONMENT "ARENA_TEST_DB=postgres;GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${shard}"
      FAIL_REGULAR_EXPRESSION SKIPPED
      COST 100 TIMEOUT 600 LABELS ${name})
  endforeach()
endfunction()

botarena_test_on_postgres(server_test 2)
botarena_test_on_postgres(e2e_test 4)

file(GLOB game_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true sdk/games/*)
foreach(folder IN LISTS game_folders)
  if(IS_DIRECTORY ${folder})
    cmake_path(GET folder FILENAME game)
    botarena_test(${game}_test ${folder} nlohmann_json::nlohmann_json ZLIB::ZLIB)
  endif()
endforeach()

# The build's check of includes, on a file that passes only with all of its folders allowed.
set(check_includes ${CMAKE_COMMAND} -DFILES=${PROJECT_SOURCE_DIR}/server/engine/lobby.h)
set(script -P ${PROJECT_SOURCE_DIR}/scripts/cmake/library.cmake)
add_test(NAME Layout.AnIncludeOfAUsedFolderPasses
         COMMAND ${check_includes} -DALLOWED=server/engine ${script})
add_test(NAME Layout.AnyOtherIncludeFails COMMAND ${check_includes} -DALLOWED=server ${script})
set_tests_properties(Layout.AnyOtherIncludeFails PROPERTIES
  PASS_REGULAR_EXPRESSION "Error.*includes a.*header.*of.*server/engine/")

add_test(NAME Manual.ItsLinksLeadSomewhereWhenInstalled
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual_links.sh ${PROJECT_BINARY_DIR})

# The site: what needs no browser, and then the pages in Chromium and Firefox.
foreach(name viewer site)
  add_test(NAME web.${name} COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/web/${name}.test.js)
  set_tests_properties(web.${name} PROPERTIES
    TIMEOUT 900 LABELS web ENVIRONMENT ARENA_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
# It is by far the longest, so it starts first.
set_tests_properties(web.site PROPERTIES COST 1000)

# Each file in bench/ is a program of its own.
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*_bench.cc)
foreach(source IN LISTS benchmarks)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support ZLIB::ZLIB)
endforeach()
target_link_libraries(store_bench PRIVATE botarena_engine botarena_cli)
add_dependencies(store_bench arena-server)
target_link_libraries(spectator_bench PRIVATE botarena_cli)
add_dependencies(spectator_bench arena-server)
add_dependencies(solve_bench arena)
target_link_libraries(own_games_bench PRIVATE botarena_cli)
add_library(play_driver STATIC bench/echo_server.cc bench/play_driver.cc)
target_link_libraries(play_driver PUBLIC botarena_cli test_support PRIVATE botarena_services)
add_dependencies(play_driver arena-server)
target_link_libraries(play_bench PRIVATE play_driver)
target_link_libraries(load_bench PRIVATE play_driver)

# Each file in bots/ is a program that tests run as a child, from bin/bots/.
set(bots_folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bots)
add_custom_target(test_bots)
add_dependencies(match_test test_bots)
add_dependencies(e2e_test test_bots)
add_dependencies(child_bench test_bots)
add_dependencies(local_bench arena meanmax_waiter_test_bot)
add_dependencies(own_games_bench arena arena-server test_bots)

function(botarena_test_bot name source)
  add_executable(${name}_test_bot ${source})
  set_target_properties(${name}_test_bot PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${bots_folder})
  target_link_libraries(${name}_test_bot PRIVATE ${ARGN})
  add_dependencies(test_bots ${name}_test_bot)
endfunction()

file(GLOB bots CONFIGURE_DEPENDS bots/*.c bots/*.cc)
foreach(source IN LISTS bots)
  cmake_path(GET source STEM name)
  if(source MATCHES "\\.c$")
    botarena_test_bot(${name} ${source})
  else()
    botarena_test_bot(${name} ${source} botarena_cli botarena_players)
  endif()
endforeach()
botarena_test_bot(static_sitter bots/sitter.c -static)

# The starters' test builds them as their users do. Here they meet the warnings and the linters.
file(GLOB_RECURSE starters CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/templates/*.cc)
list(FILTER starters EXCLUDE REGEX "/templates/[^/]*$")
add_library(starters OBJECT ${starters})
target_link_libraries(starters PRIVATE BotArena::sdk)
target_compile_options(starters PRIVATE -O0)
set_source_files_properties(e2e/starters_test.cc PROPERTIES
  COMPILE_DEFINITIONS BOTARENA_CXX_FLAGS="${CMAKE_CXX_FLAGS_RELEASE}")

# The README's bot, from that very text.
set(readme ${PROJECT_SOURCE_DIR}/README.md)
set(readme_bot ${bots_folder}/hopper.cc)
file(MAKE_DIRECTORY ${bots_folder})
add_custom_command(
  OUTPUT ${readme_bot}
  COMMAND sed -n "/^```cpp/,/^```/{/^```/!p}" ${readme} > ${readme_bot}
  DEPENDS ${readme}
  VERBATIM)
botarena_test_bot(hopper ${readme_bot} BotArena::sdk)
add_dependencies(worker_test hopper_test_bot)

add_subdirectory(fuzz)
