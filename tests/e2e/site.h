// A real arena-server, seen through its HTTP port.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "sdk/base/files.h"
#include "tests/e2e/installation.h"
#include "tests/support/http_peer.h"

namespace botarena::test {

class Site : public ::testing::Test, public Installation {
 protected:
  using Headers = std::vector<std::string>;

  // It has no baselines, and builds no uploads.
  void Open(const std::string& config = "") {
    StartServer("house_matches = 0\nworkers.cores = 0\n" + config);
    url_ = server().AwaitErr("serving ");
    key_ = server().AwaitErr("/?key=");
  }

  // Ends in a slash.
  const std::string& url() const { return url_; }
  int port() const { return std::stoi(url_.substr(url_.rfind(':') + 1)); }

  HttpReply Ask(const std::string& line, const Headers& headers = {},
                const std::string& body = "") const {
    return Fetch(port(), line, headers, body);
  }

  // Throws unless it succeeds.
  nlohmann::json AskJson(const std::string& line, const Headers& headers = {},
                         const std::string& body = "") const {
    const HttpReply reply = Ask(line, headers, body);
    if (reply.status != 200) throw std::runtime_error(line + ": " + reply.body);
    return nlohmann::json::parse(reply.body);
  }

  std::string KeyHeader() const { return "Arena-Key: " + key_; }

  std::string NewToken() const {
    return AskJson("POST /api/v1/register", {KeyHeader()})["token"];
  }

  std::string AdminToken() const {
    return Must(ReadTokenFile(PathOf("arena.db.admin-token")));
  }

  static Headers Bearing(const std::string& token) {
    return {"Authorization: Bearer " + token};
  }

 private:
  std::string url_;
  std::string key_;
};

MATCHER_P2(IsRefusal, status, cause, "") {
  *result_listener << arg.status << " " << arg.body;
  return arg.status == status && arg.body.find(cause) != std::string::npos;
}

}  // namespace botarena::test
