# The SDK, from the bottom up. See the layout in docs/architecture.md.

botarena_library(base base/*.cc LINKS OpenSSL::Crypto)
target_include_directories(botarena_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(botarena_base PUBLIC cxx_std_20)
# Fused multiply-adds would make a record replay differently on another host.
target_compile_options(botarena_base PUBLIC -ffp-contract=off)
target_link_libraries(botarena_base
  PUBLIC botarena_messages absl::statusor absl::strings absl::str_format absl::span
         absl::flat_hash_map absl::flat_hash_set Threads::Threads)
botarena_use_headers(botarena_base utf8::cpp)
set_source_files_properties(base/version.cc PROPERTIES
  COMPILE_DEFINITIONS BOTARENA_VERSION="${PROJECT_VERSION}")

set(needs_players "games/(description|players)\\.cc$")
botarena_library(games games/*.cc games/*/*.cc EXCLUDE ${needs_players} USES base)
# Makes a square root one instruction, with the same result.
target_compile_options(botarena_games PRIVATE -fno-math-errno)

botarena_library(process process/*.cc USES base)
botarena_library(match match/*.cc USES games process LINKS ZLIB::ZLIB)
# Objects of their own, so that an uploaded bot links neither OpenSSL nor zlib.
set_source_files_properties(base/digest.cc match/record_file.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

botarena_library(cpp cpp/*.cc USES match LINKS botarena_services)
botarena_library(cli cli/*.cc USES cpp)
botarena_use_headers(botarena_cli CLI11::CLI11)
add_library(BotArena::sdk ALIAS botarena_cli)

# A bot needs none of the rest.
if(NOT BOTARENA_PROGRAMS)
  return()
endif()

botarena_library(stats stats/*.cc USES base LINKS Eigen3::Eigen)

# The built-in bots and the solvers, which sandboxed builds do not get.
botarena_library(players games/description.cc games/players.cc games/*/players/*.cc USES games)
target_link_libraries(botarena_players PUBLIC nlohmann_json::nlohmann_json)

botarena_library(archive process/archive/*.cc USES base LINKS LibArchive::LibArchive)

botarena_library(unicode base/unicode/*.cc USES base LINKS PkgConfig::UTF8PROC)

botarena_library(toml base/toml/*.cc USES base)
target_link_libraries(botarena_toml PUBLIC tomlplusplus::tomlplusplus)

# Games whose referee is a program.
botarena_library(own_games match/own_games/*.cc USES archive match players toml
                 LINKS absl::hash)

# The browser's viewer, and what it is fed.
botarena_library(viewer viewer/*.cc USES match players)
botarena_embed(botarena_viewer ViewerFiles viewer EXCLUDE "\\.(cc|h)$")

# The starter bots and games, as text.
botarena_library(starters templates/*.cc USES archive games)
botarena_embed(botarena_starters TemplateFiles templates EXCLUDE "^[^/]*$|__pycache__|/\\.")
