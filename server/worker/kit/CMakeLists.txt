# The kit, which a sandbox sees as /kit: the SDK without gRPC or solvers. No file in it
# names the place where it lies on the host.
set(kit ${PROJECT_BINARY_DIR}/lib/botarena/kit)

add_library(botarena_kit_main OBJECT run_bot.cc)
target_link_libraries(botarena_kit_main PRIVATE botarena_match)

# One archive of objects that are built anyway. A bot links only those that it uses.
set(parts botarena_kit_main botarena_match botarena_process botarena_games botarena_base
          botarena_messages)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
set(library ${kit}/lib/libbotarena.a)
add_custom_command(
  OUTPUT ${library}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${kit}/lib
  COMMAND ${CMAKE_COMMAND} -E rm -f ${library}
  COMMAND ${CMAKE_AR} qcs ${library} ${objects}
  DEPENDS ${parts} ${objects}
  COMMAND_EXPAND_LISTS
  COMMENT "Staging the kit's library")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/base/*.h
     ${PROJECT_SOURCE_DIR}/sdk/games/*.h)
add_custom_command(
  OUTPUT headers.stamp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DGENERATED=${PROJECT_BINARY_DIR}/proto
          -DINCLUDE=${kit}/include -P ${CMAKE_CURRENT_SOURCE_DIR}/stage_headers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch headers.stamp
  DEPENDS stage_headers.cmake botarena_messages ${headers} ${PROJECT_SOURCE_DIR}/sdk/cpp/run_bot.h
          ${PROJECT_SOURCE_DIR}/scripts/cmake/headers.cmake
  COMMENT "Staging the kit's headers")

# For the end of a compiler's command. A bot that does without the SDK loads none of it.
botarena_flags_of(libraries protobuf::libprotobuf absl::flat_hash_map absl::flat_hash_set
                  absl::statusor absl::str_format absl::time)
string(REGEX MATCHALL "-fsanitize=[^ ]+" sanitizers "${CMAKE_CXX_FLAGS_RELEASE}")
set(flags -isystem /kit/include -ffp-contract=off ${sanitizers}
          /kit/lib/libbotarena.a -Wl,--as-needed ${libraries})
list(JOIN flags "\n" flags)
file(GENERATE OUTPUT ${kit}/cxx-flags CONTENT "${flags}\n")

# What the built-in languages' commands call.
file(GLOB tools CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tools/*.*)
foreach(tool IN LISTS tools)
  configure_file(${tool} ${kit}/${tool} COPYONLY)
endforeach()

# The sandbox's one user.
file(GENERATE OUTPUT ${kit}/etc/passwd CONTENT "bot:x:65534:65534:bot:/tmp:/bin/sh\n")
file(GENERATE OUTPUT ${kit}/etc/group CONTENT "bot:x:65534:\n")

add_custom_target(botarena_kit DEPENDS ${library} headers.stamp)
add_dependencies(botarena_kit botarena_python_kit warden)
