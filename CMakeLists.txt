cmake_minimum_required(VERSION 3.25)
project(BotArena VERSION 0.1.0 LANGUAGES C CXX)

option(BOTARENA_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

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

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
# Debian has only the module, which breaks newer Protobufs if it loads first.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
find_package(gRPC CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
find_package(utf8cpp CONFIG REQUIRED)

# Adds the files that match the patterns to a target.
function(botarena_sources target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
endfunction()

include(cmake/embed.cmake)

add_subdirectory(proto)
add_subdirectory(sdk)
add_subdirectory(server)
add_subdirectory(client)

if(BOTARENA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
