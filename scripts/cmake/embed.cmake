# botarena_embed(TARGET NAME FOLDER [EXCLUDE REGEX]) builds the files under
# FOLDER into TARGET, but those whose path within it matches REGEX. For the
# NAME SiteFiles, the target's code includes "embedded/SiteFiles.h" and calls
#
#   const std::map<std::string_view, std::string_view>& botarena::SiteFiles();
#
# which maps each file's path within FOLDER to its bytes.
function(botarena_embed target name folder)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" EXCLUDE "")
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  if(arg_EXCLUDE)
    list(FILTER paths EXCLUDE REGEX "${arg_EXCLUDE}")
  endif()

  set(stem ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name})
  file(CONFIGURE OUTPUT ${stem}.h CONTENT [[
#pragma once
#include <map>
#include <string_view>
namespace botarena {
const std::map<std::string_view, std::string_view>& @name@();
}
]])
  # Rewritten only when a file comes or goes.
  file(CONFIGURE OUTPUT ${stem}.list CONTENT "@paths@")
  list(TRANSFORM paths PREPEND ${folder}/)
  add_custom_command(
    OUTPUT ${stem}.cc
    COMMAND ${CMAKE_COMMAND} -Dname=${name} -Dfolder=${folder} -Dstem=${stem}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${stem}.list ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE ${stem}.cc)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# Run as a script, this file writes the source.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${stem}.list paths)
  string(STRIP "${paths}" paths)
  foreach(path IN LISTS paths)
    file(READ ${folder}/${path} hex HEX)
    file(SIZE ${folder}/${path} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND entries "{R\"(${path})\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE ${stem}.cc "#include \"${name}.h\"
const std::map<std::string_view, std::string_view>& botarena::${name}() {
static const std::map<std::string_view, std::string_view> files = {
${entries}};
return files;
}
")
endif()
