// The real programs, used as a person would use them.
#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/postgres.h"
#include "tests/support/spawn.h"

namespace botarena::test {

// A folder with a database and the saved logins of the server's own user.
class Installation {
 public:
  Installation();

  // Starts arena-server on a free port, after `wrapper` if there is one.
  void StartServer(const std::string& config = "house_matches = 0",
                   std::vector<std::string> wrapper = {});
  // Ends it with `signal`, and starts it again at the same address.
  void RestartServer(int signal);
  Invocation ServerInvocation(const std::string& config) const;
  Spawned& server() { return *server_; }
  const std::string& address() const { return address_; }

  // `program` with the server and the saved logins of this installation.
  Invocation Invoke(const std::string& program,
                    std::vector<std::string> arguments) const;
  Exit Arena(std::vector<std::string> arguments,
             const std::string& input = "") const;
  // Adds --json, throws unless it succeeds, and parses each line.
  std::vector<nlohmann::json> Json(std::vector<std::string> arguments) const;

  const std::string& database() const { return database_; }
  const TemporaryFolder& folder() const { return folder_; }
  std::string PathOf(const std::string& name) const {
    return folder_.path() / name;
  }
  // Of the only record in the folder "records".
  std::string RecordPath() const;

 private:
  TemporaryFolder folder_;
  const std::string database_ = NewDatabase(folder_);
  std::unique_ptr<Spawned> server_;
  std::string address_;
};

// A last line without its ending is left out.
std::vector<nlohmann::json> ParseLines(const std::string& text);

}  // namespace botarena::test
