find_package(nlohmann_json CONFIG REQUIRED)

add_executable(arena)
botarena_sources(arena *.cc */*.cc)
target_link_libraries(arena PRIVATE botarena_archive botarena_sdk botarena_players nlohmann_json::nlohmann_json)
