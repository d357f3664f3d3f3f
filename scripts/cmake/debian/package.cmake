# The Debian package: all that `cmake --install` installs, and the component "debian".
set(only_here COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/botarena.service DESTINATION lib/systemd/system ${only_here})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/arena.toml DESTINATION /etc/botarena ${only_here})
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/botarena/kit/python/botarena
        DESTINATION lib/python3/dist-packages ${only_here})
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} BotArena ALL /
                                 ${PROJECT_BINARY_DIR} BotArena debian /)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_NAME botarena)
set(CPACK_PACKAGE_CONTACT "Bot Arena" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
    "The server with its site and its sandbox, the command arena, and the SDKs
for C++ and Python.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond the shared libraries. gRPC's CMake files insist on its compiler plugin, and the
# C++ example game reads JSON.
set(depends adduser "bubblewrap (>= 0.7)" g++ libabsl-dev libgrpc++-dev libprotobuf-dev
            nlohmann-json3-dev protobuf-compiler-grpc python3 python3-grpcio python3-protobuf)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, make, python3-numpy")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cargo, default-jdk-headless, golang-go, kotlin, librust-itertools-dev, \
librust-rand-dev, librust-regex-dev, mono-mcs, node-typescript, nodejs, pypy3")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
