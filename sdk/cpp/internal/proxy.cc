#include "sdk/cpp/internal/proxy.h"

#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace botarena {
namespace {

// The name and the value of the first that is set, even if to nothing.
std::pair<std::string, std::string> FirstVariableSet(
    std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name)) return {name, value};
  }
  return {};
}

}  // namespace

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

}  // namespace botarena
