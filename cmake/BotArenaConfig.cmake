# find_package(BotArena) gives the target BotArena::sdk.
include(${CMAKE_CURRENT_LIST_DIR}/BotArenaDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/BotArenaTargets.cmake)
