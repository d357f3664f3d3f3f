# Each folder of the programs is a target, which may include only what it links.

# Run as a script, this file checks the includes of FILES against the folders that are ALLOWED.
if(CMAKE_SCRIPT_MODE_FILE)
  cmake_policy(VERSION 3.25)
  foreach(file IN LISTS FILES)
    file(STRINGS ${file} includes REGEX "^ *# *include *[\"<](client|sdk|server|tests|\\.\\.)/")
    foreach(include IN LISTS includes)
      string(REGEX REPLACE "^[^\"<]*.([^\">]*)/[^/\">]*[\">].*" "\\1" folder "${include}")
      if(NOT folder IN_LIST ALLOWED)
        message(SEND_ERROR "${file} includes a header of ${folder}/, which its target does not "
                           "use. See the layout in docs/architecture.md.")
      endif()
    endforeach()
  endforeach()
  return()
endif()

# Adds the files that match the patterns to a target. Those of one folder are compiled
# together, since most of the time goes on the headers that they share.
function(botarena_sources target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    set_property(TARGET ${target} APPEND PROPERTY BOTARENA_FOLDERS ${folder})
  endforeach()
endfunction()

# botarena_library(NAME PATTERN... [EXCLUDE REGEX] [USES NAME...] [LINKS LIBRARY...]) makes the
# library botarena_NAME. Its folders may include each other, and those of the libraries that it
# USES, directly or not. These must come before it, so there can be no circle. LINKS are other
# people's libraries, which only its .cc files need.
function(botarena_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCLUDE "USES;LINKS")
  set(target botarena_${name})
  add_library(${target} STATIC)
  file(GLOB files CONFIGURE_DEPENDS ${arg_UNPARSED_ARGUMENTS})
  if(arg_EXCLUDE)
    list(FILTER files EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  botarena_sources(${target} ${files})
  target_link_libraries(${target} PRIVATE ${arg_LINKS})

  get_target_property(allowed ${target} BOTARENA_FOLDERS)
  list(REMOVE_DUPLICATES allowed)
  list(TRANSFORM allowed REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.h" OUTPUT_VARIABLE patterns)
  file(GLOB headers CONFIGURE_DEPENDS ${patterns})
  list(APPEND files ${headers})
  foreach(used IN LISTS arg_USES)
    target_link_libraries(${target} PUBLIC botarena_${used})
    get_target_property(folders botarena_${used} BOTARENA_FOLDERS)
    list(APPEND allowed ${folders})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES BOTARENA_FOLDERS "${allowed}")

  add_custom_command(
    OUTPUT ${name}.includes
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DALLOWED=${allowed}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.includes
    DEPENDS ${files}
    COMMENT "Checking the includes of ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${name}.includes)
endfunction()

# Lets a static library's sources use a library of headers, which its users then need not find.
function(botarena_use_headers target library)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${library})
endfunction()

# Sets `result` to the compiler's flags for the given imported shared libraries, and all that they use.
# Debian's pkg-config follows every path between current Abseil's libraries, and does not finish.
function(botarena_flags_of result)
  set(waiting ${ARGN})
  set(seen)
  set(flags)
  while(waiting)
    list(POP_FRONT waiting target)
    if(NOT TARGET "${target}" OR target IN_LIST seen)
      continue()
    endif()
    list(APPEND seen ${target})
    get_property(used TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(APPEND waiting ${used})
    get_property(includes TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    list(REMOVE_ITEM includes ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
    list(TRANSFORM includes PREPEND -I)
    list(APPEND flags ${includes})
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type STREQUAL INTERFACE_LIBRARY)
      continue()
    endif()
    get_property(file TARGET ${target} PROPERTY LOCATION)
    cmake_path(GET file PARENT_PATH folder)
    if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND flags -L${folder} -Wl,-rpath,${folder})
    endif()
    cmake_path(GET file STEM name)
    string(REGEX REPLACE "^lib" "-l" flag ${name})
    list(APPEND flags ${flag})
  endwhile()
  list(REMOVE_DUPLICATES flags)
  set(${result} ${flags} PARENT_SCOPE)
endfunction()
