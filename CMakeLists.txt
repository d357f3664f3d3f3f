cmake_minimum_required(VERSION 3.25)
project(BotArena VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Arena that referees, records and ranks game bots")

# Within another project, only the SDK is built.
include(CMakeDependentOption)
option(BOTARENA_PROGRAMS "Build arena and arena-server" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(BOTARENA_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL}
                       BOTARENA_PROGRAMS OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=thread")
  # This macro changes the layout of Protobuf's maps, which must match the prebuilt
  # library's. The standard library still needs to know.
  add_compile_options(-U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
endif()

include(scripts/cmake/BotArenaDependencies.cmake)
find_package(CLI11 CONFIG REQUIRED)
find_package(utf8cpp CONFIG REQUIRED)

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
  endforeach()
endfunction()

# Lets a static library's sources use a library of headers, which its users then need not find.
function(botarena_use_headers target library)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${library})
endfunction()

include(scripts/cmake/embed.cmake)

add_subdirectory(proto)
add_subdirectory(sdk)
if(BOTARENA_PROGRAMS)
  add_subdirectory(server)
  add_subdirectory(client)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/install.cmake)
  if(BOTARENA_PROGRAMS)
    include(scripts/cmake/debian/package.cmake)
  endif()
endif()

if(BOTARENA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
