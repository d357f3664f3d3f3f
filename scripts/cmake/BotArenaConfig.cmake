# find_package(BotArena) gives the target BotArena::sdk.
# Found through the link /lib, the prefix would seem to be / and not /usr.
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR} botarena_config_folder)
include(${botarena_config_folder}/BotArenaDependencies.cmake)
include(${botarena_config_folder}/BotArenaTargets.cmake)
unset(botarena_config_folder)
