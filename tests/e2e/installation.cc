#include "tests/e2e/installation.h"

#include <algorithm>
#include "absl/strings/str_split.h"
#include "sdk/cpp/logins.h"

namespace botarena::test {

Installation::Installation() {
  namespace fs = std::filesystem;
  const fs::path keys =
      fs::path(Environment("XDG_CONFIG_HOME")) / "botarena/v1/keys";
  fs::create_directories(keys);
  fs::create_directories(PathOf("config/botarena/v1"));
  fs::create_directory_symlink(keys, PathOf("config/botarena/v1/keys"));
}

void Installation::StartServer(const std::string& config,
                               std::vector<std::string> wrapper) {
  Invocation invocation = ServerInvocation(config);
  invocation.words.insert(invocation.words.begin(), wrapper.begin(),
                          wrapper.end());
  server_.reset();
  server_ = std::make_unique<Spawned>(invocation);
  address_ = server_->AwaitErr("listening on ");
}

void Installation::RestartServer(int signal) {
  server_->Signal(signal);
  server_->Wait();
  Invocation invocation = ServerInvocation(Slurp(PathOf("arena.toml")));
  *std::ranges::find(invocation.words, "127.0.0.1:0") = address_;
  server_ = std::make_unique<Spawned>(invocation);
  server_->AwaitErr("listening on ");
}

Invocation Installation::ServerInvocation(const std::string& config) const {
  return {{ProgramPath("arena-server"), "--config",
           folder_.Write("arena.toml", config), "--listen", "127.0.0.1:0",
           "--http", "127.0.0.1:0", "--db", database_}};
}

Invocation Installation::Invoke(const std::string& program,
                                std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), ProgramPath(program));
  return {
      arguments,
      {"XDG_CONFIG_HOME=" + PathOf("config"), "ARENA_SERVER=" + address_,
       // Debian's Python starts far sooner than one behind a version manager.
       "PATH=/usr/bin:" + Environment("PATH")}};
}

Exit Installation::Arena(std::vector<std::string> arguments,
                         const std::string& input) const {
  Invocation invocation = Invoke("arena", std::move(arguments));
  invocation.input = input;
  return RunToEnd(invocation);
}

std::vector<nlohmann::json> Installation::Json(
    std::vector<std::string> arguments) const {
  arguments.emplace_back("--json");
  const Exit exit = Arena(arguments);
  if (exit.status != 0) throw std::runtime_error("arena failed: " + exit.err);
  return ParseLines(exit.out);
}

std::string Installation::RecordPath() const {
  return std::filesystem::directory_iterator(PathOf("records"))->path();
}

std::vector<nlohmann::json> ParseLines(const std::string& text) {
  std::vector<std::string> lines = absl::StrSplit(text, '\n');
  lines.pop_back();
  std::vector<nlohmann::json> objects;
  for (const std::string& line : lines)
    objects.push_back(nlohmann::json::parse(line));
  return objects;
}

}  // namespace botarena::test
