#include "server/rpc/grpc_support.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace botarena::server {
namespace {

// Joined by commas if there are several, as HTTP joins headers.
std::string MetadataOf(const grpc::ServerContext& context, const char* name) {
  const auto [first, last] = context.client_metadata().equal_range(name);
  return absl::StrJoin(first, last, ",",
                       [](std::string* out, const auto& item) {
                         out->append(item.second.data(), item.second.size());
                       });
}

}  // namespace

void HandleReadyEvents(grpc::CompletionQueue& queue, Duration limit) {
  const Instant end = SteadyNow() + limit;
  void* tag = nullptr;
  bool ok = false;
  while (SteadyNow() < end &&
         queue.AsyncNext(&tag, &ok, gpr_inf_past(GPR_CLOCK_MONOTONIC)) ==
             grpc::CompletionQueue::GOT_EVENT) {
    (*static_cast<QueueTag*>(tag))(ok);
  }
}

Caller CallerOf(const grpc::ServerContext& context) {
  return {.token = BearerTokenIn(MetadataOf(context, "authorization")),
          .key = MetadataOf(context, "arena-key")};
}

Claimant ClaimantOf(const grpc::ServerContext& context,
                    const Proxies& proxies) {
  // Such as "ipv4:127.0.0.1:5000" or "ipv6:%5B::1%5D:5000".
  const std::string peer = context.peer();
  const size_t begin = peer.find(':') + 1;
  const std::string address =
      absl::StrReplaceAll(peer.substr(begin, peer.rfind(':') - begin),
                          {{"%5B", ""}, {"%5D", ""}, {"[", ""}, {"]", ""}});
  return {.address = proxies.CallerBehind(
              address, MetadataOf(context, "x-forwarded-for")),
          .connection = peer};
}

}  // namespace botarena::server
