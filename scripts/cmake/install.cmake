# What `cmake --install` installs. No file names the prefix, so the whole may be moved.
set(CMAKE_INSTALL_DOCDIR share/doc/botarena)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The SDK. Its users link BotArena::sdk, which brings the other libraries.
set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/botarena)
set_target_properties(botarena_cli PROPERTIES EXPORT_NAME sdk)
install(TARGETS botarena_cli botarena_cpp botarena_match botarena_process botarena_games
                botarena_base botarena_services botarena_messages
        EXPORT BotArenaTargets INCLUDES DESTINATION ${include_folder})
install(CODE "
  include(\"${CMAKE_CURRENT_LIST_DIR}/headers.cmake\")
  botarena_copy_headers(
    HEADERS sdk/cpp/run_bot.h sdk/cpp/play.h sdk/cpp/client.h sdk/games/*/rules.h
    FROM \"${PROJECT_SOURCE_DIR}\" \"${PROJECT_BINARY_DIR}/proto\"
    TO \"\${CMAKE_INSTALL_PREFIX}/${include_folder}\")")

# The build tree is laid out as a prefix, so CMake finds this copy when build/bin is in PATH.
set(config ${PROJECT_BINARY_DIR}/lib/cmake/BotArena)
configure_file(scripts/cmake/BotArenaConfig.cmake ${config}/BotArenaConfig.cmake COPYONLY)
configure_file(scripts/cmake/BotArenaDependencies.cmake ${config}/BotArenaDependencies.cmake COPYONLY)
write_basic_package_version_file(${config}/BotArenaConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion)
export(EXPORT BotArenaTargets NAMESPACE BotArena:: FILE ${config}/BotArenaTargets.cmake)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/BotArena)
install(DIRECTORY ${config}/ DESTINATION ${config_folder} PATTERN BotArenaTargets.cmake EXCLUDE)
install(EXPORT BotArenaTargets NAMESPACE BotArena:: DESTINATION ${config_folder})

install(DIRECTORY proto/botarena/v1 DESTINATION ${CMAKE_INSTALL_DATADIR}/botarena/proto/botarena)
install(DIRECTORY docs TYPE DOC COMPONENT manual)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT manual)
# Beside the manual lies whatever its pages link to, in its place in the source.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS docs/*.md)
foreach(page IN LISTS pages)
  file(READ ${page} text)
  string(REGEX MATCHALL "[(](\\.\\./)+[a-z]+/[^)#]+" links "${text}")
  foreach(link IN LISTS links)
    string(REGEX REPLACE "^[(./]+" "" path ${link})
    cmake_path(GET path PARENT_PATH folder)
    set(kind FILES)
    if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${path})
      set(kind DIRECTORY)
    endif()
    install(${kind} ${path} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder} COMPONENT manual)
  endforeach()
endforeach()

if(NOT BOTARENA_PROGRAMS)
  return()
endif()

# The server looks in ../lib/botarena from its own folder, so these places are fixed.
install(TARGETS arena arena-server DESTINATION bin)
install(TARGETS warden DESTINATION lib/botarena)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/botarena/kit DESTINATION lib/botarena)
