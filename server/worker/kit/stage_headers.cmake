# Copies the headers that an upload may use from SOURCE and GENERATED to INCLUDE.
include(${SOURCE}/scripts/cmake/headers.cmake)
# This is part of the build, even when an installation asks for it.
unset(ENV{DESTDIR})
file(REMOVE_RECURSE ${INCLUDE})
botarena_copy_headers(HEADERS sdk/cpp/run_bot.h sdk/games/*/rules.h
                      FROM ${SOURCE} ${GENERATED} TO ${INCLUDE})
