find_package(nlohmann_json CONFIG REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_executable(arena)
botarena_sources(arena *.cc */*.cc)
target_link_libraries(arena PRIVATE
  botarena_archive botarena_sdk botarena_players botarena_services botarena_starters
  nlohmann_json::nlohmann_json ${CSV_LIBRARY})
