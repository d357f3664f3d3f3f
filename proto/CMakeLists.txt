# Two libraries, so that code which needs only messages never links gRPC.
set(generated ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB_RECURSE protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.proto)
if(NOT BOTARENA_PROGRAMS)
  list(FILTER protos EXCLUDE REGEX "^grpc/|/work/|/admin")
endif()

add_library(botarena_messages STATIC)
target_include_directories(botarena_messages SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
target_link_libraries(botarena_messages PUBLIC protobuf::libprotobuf)

add_library(botarena_services STATIC)
target_link_libraries(botarena_services PUBLIC botarena_messages gRPC::grpc++)
# Each service and its descriptor share one object file. Otherwise the linker would
# drop the descriptor, which only reflection asks for.
set_target_properties(botarena_services PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

foreach(proto IN LISTS protos)
  string(REGEX REPLACE "\\.proto$" "" stem ${generated}/${proto})
  set(library botarena_messages)
  set(outputs ${stem}.pb.cc ${stem}.pb.h)
  set(plugin)
  if(proto MATCHES "service\\.proto$")
    set(library botarena_services)
    list(APPEND outputs ${stem}.grpc.pb.cc ${stem}.grpc.pb.h)
    cmake_path(GET stem FILENAME name)
    set_source_files_properties(${outputs} PROPERTIES UNITY_GROUP ${name})
    set(plugin --grpc_out=${generated}
               --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
  endif()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND protobuf::protoc -I. --cpp_out=${generated} ${plugin} ${proto}
    DEPENDS ${proto}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  target_sources(${library} PRIVATE ${outputs})
endforeach()
