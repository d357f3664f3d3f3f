# What the SDK links. Read by this project, and by those that find it.
find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
# Debian has only the module, which breaks newer Protobufs if it loads first.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
find_package(gRPC CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
