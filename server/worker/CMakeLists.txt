# The first process of every sandbox, which links nothing of ours.
add_executable(warden)
botarena_sources(warden warden/*.cc)
target_include_directories(warden PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(warden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/botarena)
# A sanitiser's own threads and memory would count against the bot.
target_compile_options(warden PRIVATE -fno-sanitize=all)
target_link_options(warden PRIVATE -fno-sanitize=all)

# The worker includes warden/notice.h, which says what the two tell each other.
add_library(botarena_warden INTERFACE)
set_target_properties(botarena_warden PROPERTIES BOTARENA_FOLDERS server/worker/warden)

botarena_library(worker *.cc USES archive config match warden LINKS PkgConfig::SECCOMP)
botarena_library(remote remote/*.cc USES cpp worker LINKS botarena_services)

add_subdirectory(kit)
