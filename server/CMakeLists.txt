# The server, from the bottom up. See the layout in docs/architecture.md.

botarena_library(support support/*.cc USES base LINKS OpenSSL::Crypto spdlog::spdlog)
botarena_library(ladder ladder/*.cc USES own_games support)
botarena_library(config config/*.cc USES ladder)
botarena_library(store store/*.cc USES config match unicode
                 LINKS PostgreSQL::PostgreSQL SQLite::SQLite3 utf8::cpp)
botarena_library(ranking ranking/*.cc USES players stats store)
botarena_library(spectate spectate/*.cc USES ladder)
add_subdirectory(worker)
botarena_library(scheduling scheduling/*.cc USES ranking)
botarena_library(engine engine/*.cc USES scheduling spectate worker)
botarena_library(uploads api/uploads/*.cc USES archive scheduling)
botarena_library(admin api/admin/*.cc USES engine uploads)
botarena_library(peers peers/*.cc USES spectate store)

# Only the rest has gRPC, into which ThreadSanitizer cannot see.
botarena_library(api api/*.cc USES admin cpp uploads)
botarena_library(rpc rpc/*.cc USES api LINKS botarena_services gRPC::grpc++_reflection)
botarena_library(web web/*.cc USES api starters viewer
                 LINKS absl::time Boost::headers OpenSSL::SSL PkgConfig::MD4C PkgConfig::URIPARSER
                       ZLIB::ZLIB)
botarena_embed(botarena_web SiteFiles web/site)
botarena_library(server server.cc USES cli peers remote rpc web)

add_executable(arena-server main.cc)
target_link_libraries(arena-server PRIVATE botarena_server)

add_subdirectory(${PROJECT_SOURCE_DIR}/sdk/python python)
add_dependencies(arena-server botarena_kit)
