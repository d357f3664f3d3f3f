# The rules of every game, with the game and bot interfaces. No I/O.
add_library(botarena_rules STATIC)
botarena_sources(botarena_rules
  games/catalog.cc games/envelope.cc games/options.cc games/picture.cc games/*/*.cc)
target_include_directories(botarena_rules PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# Fused multiply-adds would make a record replay differently on another host.
target_compile_options(botarena_rules PUBLIC -ffp-contract=off)
# Makes a square root one instruction, with the same result.
target_compile_options(botarena_rules PRIVATE -fno-math-errno)
target_link_libraries(botarena_rules
  PUBLIC botarena_messages absl::statusor absl::strings absl::str_format
         absl::span absl::flat_hash_map absl::flat_hash_set)
botarena_use_headers(botarena_rules utf8cpp)

# The referee, clocks, records and local matches. No gRPC.
add_library(botarena_match STATIC)
botarena_sources(botarena_match match/*.cc match/child/*.cc match/stats/*.cc)
target_link_libraries(botarena_match PUBLIC botarena_rules Threads::Threads PRIVATE OpenSSL::Crypto ZLIB::ZLIB)
# Objects of their own, so that an uploaded bot links neither OpenSSL nor zlib.
set_source_files_properties(match/digest.cc match/record_file.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(match/version.cc PROPERTIES
  COMPILE_DEFINITIONS BOTARENA_VERSION="${PROJECT_VERSION}")

# Write a bot, connect it, watch and query.
add_library(botarena_sdk STATIC)
add_library(BotArena::sdk ALIAS botarena_sdk)
botarena_sources(botarena_sdk cpp/*.cc cpp/internal/*.cc)
target_link_libraries(botarena_sdk PUBLIC botarena_match PRIVATE botarena_services)
botarena_use_headers(botarena_sdk CLI11::CLI11)
target_compile_features(botarena_sdk PUBLIC cxx_std_20)

# A bot needs none of the rest.
if(NOT BOTARENA_PROGRAMS)
  return()
endif()

# The built-in bots and the solvers, which sandboxed builds do not get.
add_library(botarena_players STATIC)
botarena_sources(botarena_players games/players.cc games/*/players/*.cc)
target_link_libraries(botarena_players PUBLIC botarena_rules Threads::Threads)

# Folders and archives, for the server and `arena`.
find_package(LibArchive REQUIRED)
add_library(botarena_archive STATIC)
botarena_sources(botarena_archive match/archive/*.cc)
target_link_libraries(botarena_archive PUBLIC botarena_match PRIVATE LibArchive::LibArchive)

# The starter bots, as text.
add_library(botarena_starters STATIC templates/starters.cc)
target_link_libraries(botarena_starters PUBLIC botarena_archive)
botarena_embed(botarena_starters TemplateFiles templates EXCLUDE "^[^/]*$|__pycache__|/\\.")
