#include "tests/support/nginx.h"

#include "absl/strings/str_cat.h"

namespace botarena::test {

Nginx::Nginx(const std::string& listen_options, const std::string& directives) {
  std::string config =
      "daemon off; master_process off; pid nginx.pid; error_log stderr "
      "notice;\n"
      "events {}\n"
      "http { access_log off;\n";
  for (const char* kind :
       {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"}) {
    absl::StrAppend(&config, kind, "_temp_path ", kind, ";\n");
  }
  absl::StrAppend(&config, "server { listen ", address(), " ", listen_options,
                  ";\n", directives, "}}\n");
  process_ = std::make_unique<Spawned>(Invocation{
      {"setpriv", "--pdeathsig=KILL", "/usr/sbin/nginx", "-e", "stderr", "-p",
       folder_.path(), "-c", folder_.Write("nginx.conf", config)}});
  // Logged after it has opened its ports.
  process_->AwaitErr("event method");
}

}  // namespace botarena::test
