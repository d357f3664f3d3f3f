cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, or Debug for a debugger")
project(Bot CXX)

find_package(BotArena REQUIRED)

# The arena compiles all the sources in an upload, so this does too.
file(GLOB sources CONFIGURE_DEPENDS *.cc *.cpp)
add_executable(bot ${sources})
target_link_libraries(bot PRIVATE BotArena::sdk)
