#include "sdk/cpp/channel.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <cstdlib>
#include <mutex>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "sdk/base/text.h"
#include "sdk/match/record_file.h"

namespace botarena {
namespace {

constexpr size_t kLongestServerError = 1000;

// Settings that gRPC takes only from the environment. The user's values win.
void PrepareGrpc() {
  static std::once_flag once;
  std::call_once(once, [] {
    // While a bot thinks, only this poller reads the answers to our pings.
    setenv("GRPC_CLIENT_CHANNEL_BACKUP_POLL_INTERVAL_MS", "200", 0);
    // Every failure that it would print comes back as a status too.
    setenv("GRPC_VERBOSITY", "NONE", 0);
  });
}

// The name and the value of the first that is set, even if to nothing.
std::pair<std::string, std::string> FirstVariableSet(
    std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name)) return {name, value};
  }
  return {};
}

}  // namespace

std::shared_ptr<grpc::Channel> OpenChannel(const Endpoint& endpoint,
                                           Traffic traffic) {
  PrepareGrpc();
  grpc::ChannelArguments arguments;
  if (traffic == Traffic::kPlay) {
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 2000);
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 2000);
  } else {
    // A ping waits behind all that is on its way, so one during a slow upload
    // would end it. The server is heard from only once in a megabyte or so.
    // gRPC also gives the timeout to TCP, which finds a dead link whenever we
    // send.
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 300'000);
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 30'000);
    // So that a playing bot holds only one of the server's connections.
    arguments.SetInt(GRPC_ARG_CLIENT_IDLE_TIMEOUT_MS, 10'000);
  }
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // Streams are resumed, not retried, and the retry layer costs every message.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetMaxReceiveMessageSize(2 * kMaxRecordBytes);
  if (endpoint.address.IsLoopback()) {
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  }
  return grpc::CreateCustomChannel(
      "dns:///" + endpoint.address.ToString(),
      endpoint.tls ? grpc::SslCredentials({.pem_root_certs = endpoint.ca})
                   : grpc::InsecureChannelCredentials(),
      arguments);
}

std::string ProxyVariableFor(const Address& server) {
  const auto [name, proxy] =
      FirstVariableSet({"grpc_proxy", "https_proxy", "http_proxy"});
  // gRPC passes over a proxy of any other scheme.
  if (server.IsLoopback() || !proxy.starts_with("http://")) return "";
  const std::string exempt =
      FirstVariableSet({"no_grpc_proxy", "no_proxy"}).second;
  for (const absl::string_view suffix :
       absl::StrSplit(exempt, ',', absl::SkipWhitespace())) {
    if (absl::EndsWithIgnoreCase(server.host,
                                 absl::StripAsciiWhitespace(suffix)))
      return "";
  }
  return name;
}

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()),
          Printable(status.error_message(), kLongestServerError)};
}

void Authorise(const std::string& token, grpc::ClientContext& context) {
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
}

}  // namespace botarena
