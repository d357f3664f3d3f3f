find_package(PkgConfig REQUIRED)
pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)

# Builds and plays uploads in the sandbox.
add_library(botarena_worker STATIC)
botarena_sources(botarena_worker *.cc)
target_link_libraries(botarena_worker PUBLIC botarena_archive PRIVATE PkgConfig::SECCOMP spdlog::spdlog)

# The first process of every sandbox.
add_executable(warden)
botarena_sources(warden warden/*.cc)
target_include_directories(warden PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(warden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/botarena)
# A sanitiser's own threads and memory would count against the bot.
target_compile_options(warden PRIVATE -fno-sanitize=all)
target_link_options(warden PRIVATE -fno-sanitize=all)

add_subdirectory(kit)
