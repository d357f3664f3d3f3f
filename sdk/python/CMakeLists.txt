# Stages the package in the kit, where the sandbox gives it to uploaded bots.
set(staged ${PROJECT_BINARY_DIR}/lib/botarena/kit/python/botarena)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS botarena/*.py botarena/*.pyi)

# The kit is read-only to a bot, which would otherwise compile it for every match. Bytecode that
# is checked by hash stays valid when installing changes the files' times.
set(compile)
if(EXISTS /usr/bin/python3)
  set(compile COMMAND /usr/bin/python3 -m compileall -q --invalidation-mode checked-hash
                      -d botarena ${staged})
endif()

add_custom_command(
  OUTPUT staged.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${staged}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/botarena ${staged}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${staged}/__pycache__ ${staged}/gym/__pycache__
  ${compile}
  COMMAND ${CMAKE_COMMAND} -E touch staged.stamp
  DEPENDS ${sources}
  COMMENT "Staging the Python package")
add_custom_target(botarena_python_kit DEPENDS staged.stamp)
