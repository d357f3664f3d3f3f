find_package(Boost 1.74 REQUIRED)
find_package(PostgreSQL 14 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

add_subdirectory(worker)

# The match engine, with its store and rankings. Free of gRPC, so that
# ThreadSanitizer can check it.
add_library(botarena_engine STATIC)
botarena_sources(botarena_engine admin/*.cc config/*.cc lobby/*.cc peers/*.cc queue/*.cc
  ranking/*.cc store/*.cc support/*.cc uploads/*.cc)
target_link_libraries(botarena_engine
  PUBLIC botarena_archive botarena_match botarena_players botarena_worker
  PRIVATE OpenSSL::Crypto PostgreSQL::PostgreSQL SQLite::SQLite3 utf8cpp
          spdlog::spdlog tomlplusplus::tomlplusplus)

add_library(botarena_server STATIC)
botarena_sources(botarena_server server.cc remote/*.cc rpc/*.cc web/*.cc)
target_link_libraries(botarena_server
  PUBLIC botarena_engine botarena_sdk
  PRIVATE botarena_services botarena_starters Boost::headers OpenSSL::SSL ZLIB::ZLIB
          gRPC::grpc++_reflection)
botarena_embed(botarena_server SiteFiles web/site)

add_executable(arena-server main.cc)
target_link_libraries(arena-server PRIVATE botarena_server)

add_subdirectory(${PROJECT_SOURCE_DIR}/sdk/python python)
add_dependencies(arena-server botarena_kit)
