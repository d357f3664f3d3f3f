# botarena_copy_headers(HEADERS PATTERN... FROM FOLDER... TO FOLDER) copies the headers that match
# the patterns, and those of the folders that they include. It runs at build or install time,
# when the generated headers exist.
function(botarena_copy_headers)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" TO "HEADERS;FROM")
  set(seen)
  while(arg_HEADERS)
    list(POP_FRONT arg_HEADERS pattern)
    foreach(folder IN LISTS arg_FROM)
      file(GLOB names RELATIVE ${folder} ${folder}/${pattern})
      list(REMOVE_ITEM names ${seen})
      list(APPEND seen ${names})
      foreach(name IN LISTS names)
        cmake_path(GET name PARENT_PATH parent)
        file(INSTALL ${folder}/${name} DESTINATION ${arg_TO}/${parent} MESSAGE_NEVER
             NO_SOURCE_PERMISSIONS)
        file(STRINGS ${folder}/${name} included REGEX "^#include \"")
        list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
        list(APPEND arg_HEADERS ${included})
      endforeach()
    endforeach()
  endwhile()
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} PARENT_SCOPE)
endfunction()
