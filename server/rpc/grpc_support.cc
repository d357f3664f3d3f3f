#include "server/rpc/grpc_support.h"

#include "absl/strings/str_replace.h"

namespace botarena::server {

std::string CallerAddress(const grpc::ServerContext& context) {
  // Such as "ipv4:127.0.0.1:5000" or "ipv6:%5B::1%5D:5000".
  const std::string peer = context.peer();
  const size_t begin = peer.find(':') + 1;
  return absl::StrReplaceAll(peer.substr(begin, peer.rfind(':') - begin),
                             {{"%5B", ""}, {"%5D", ""}, {"[", ""}, {"]", ""}});
}

Claimant ClaimantOf(const grpc::ServerContext& context) {
  return {.address = CallerAddress(context), .connection = context.peer()};
}

}  // namespace botarena::server
