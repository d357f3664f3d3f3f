cmake_minimum_required(VERSION 3.25)
project(BotArena VERSION 0.2.0 LANGUAGES C CXX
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
if(BOTARENA_PROGRAMS)
  find_package(Boost 1.74 CONFIG REQUIRED)
  find_package(Eigen3 CONFIG REQUIRED)
  find_package(LibArchive REQUIRED)
  find_package(nlohmann_json CONFIG REQUIRED)
  find_package(PkgConfig REQUIRED)
  find_package(PostgreSQL 14 REQUIRED)
  find_package(spdlog CONFIG REQUIRED)
  find_package(SQLite3 REQUIRED)
  find_package(tomlplusplus CONFIG REQUIRED)
  find_library(CSV_LIBRARY csv REQUIRED)
  # On Debian 13 its pkg-config file needs a package that it does not bring.
  find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)
  pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c-html)
  pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
  pkg_check_modules(URIPARSER REQUIRED IMPORTED_TARGET liburiparser)
  pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
endif()

include(scripts/cmake/library.cmake)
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
