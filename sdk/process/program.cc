#include "sdk/process/program.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::child {
namespace {

namespace fs = std::filesystem;

// What coreutils' `stdbuf` preloads, on Debian and Fedora, on older Ubuntu and
// on Arch.
constexpr const char* kStdbufLibraries[] = {
    "/usr/libexec/coreutils/libstdbuf.so",
    "/usr/lib/x86_64-linux-gnu/coreutils/libstdbuf.so",
    "/usr/lib/coreutils/libstdbuf.so"};

constexpr char kNodeGlobals[] = "tools/codingame_globals.cjs";

// These keep buffers of their own, or may start a program that does.
constexpr absl::string_view kNeedTerminal[] = {
    "perl", "ruby", "sh",      "bash", "dash",   "zsh",
    "env",  "nice", "taskset", "time", "timeout"};

bool IsFile(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

bool IsExecutable(const fs::path& path) {
  return IsFile(path) && access(path.c_str(), X_OK) == 0;
}

// Enough of a file to hold a #! line, or the name of an ELF file's loader.
absl::StatusOr<std::string> ReadHead(const fs::path& path) {
  std::string head(4096, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file) return SystemError("read it");
  head.resize(file.read(head.data(), std::ssize(head)).gcount());
  return head;
}

absl::Status CheckScript(absl::string_view head, const FindInterpreter& find) {
  if (!absl::ConsumePrefix(&head, "#!")) {
    if (absl::StrContains(head, '\0')) return absl::OkStatus();  // No script.
    return Invalid("it does not begin with #!; put its interpreter before it");
  }
  const absl::string_view line = head.substr(0, head.find('\n'));
  if (absl::EndsWith(line, "\r")) {
    return Invalid("its #! line ends in CRLF; save it with LF line endings");
  }
  std::vector<std::string> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  words.resize(2);
  const auto missing = [](const std::string& name) {
    return Invalid("its interpreter ", Quoted(name), " is missing");
  };
  // The kernel does not look in PATH, but env does.
  if (!IsExecutable(find(fs::path(".") / words[0]))) return missing(words[0]);
  const bool env_has_name = words[0].ends_with("/env") && !words[1].empty() &&
                            !words[1].starts_with('-');
  if (env_has_name && !IsExecutable(find(words[1]))) return missing(words[1]);
  return absl::OkStatus();
}

absl::StatusOr<fs::path> Locate(const std::string& name, const fs::path& here) {
  if (absl::StrContains(name, '/')) return here / name;
  const char* folders = std::getenv("PATH");
  for (const absl::string_view folder :
       absl::StrSplit(folders != nullptr ? folders : "/bin:/usr/bin", ':')) {
    fs::path path = fs::path(std::string(folder)) / name;
    if (IsExecutable(path)) return path;
  }
  if (IsFile(here / name)) {
    return Invalid("it is not in PATH; for the file here write ./",
                   Printable(name));
  }
  if (absl::StrContains(name, '=')) {
    return Invalid("to set a variable, begin the command with env");
  }
  return Invalid("it is not in PATH");
}

// Whether a preloaded library or PYTHONUNBUFFERED reaches the program's buffer.
bool CanUnbufferByEnvironment(const fs::path& program) {
  const std::string file = program.filename();
  // Without a version, as in perl5.36.
  const std::string name =
      file.substr(0, file.find_last_not_of("0123456789.") + 1);
  if (std::ranges::count(kNeedTerminal, name) > 0) return false;
  if (name == "python") return true;
  const std::string head = ReadHead(program).value_or("");
  return absl::StartsWith(head, "\177ELF\2") &&
         absl::StrContains(head, "/ld-linux");
}

Environment OwnEnvironment() {
  Environment variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    variables.insert(std::pair<std::string, std::string>(
        absl::StrSplit(*entry, absl::MaxSplits('=', 1))));
  }
  return variables;
}

void Append(absl::string_view item, std::string& list) {
  absl::StrAppend(&list, list.empty() ? "" : ":", item);
}

// Makes C's standard output line-buffered as `stdbuf -oL` would, without the
// cost of starting it. False if its library is not installed.
bool PreloadStdbuf(Environment& variables) {
  const auto* library = std::ranges::find_if(kStdbufLibraries, IsFile);
  if (library == std::end(kStdbufLibraries)) return false;
  Append(*library, variables["LD_PRELOAD"]);
  variables["_STDBUF_O"] = "L";
  // AddressSanitizer otherwise refuses to start behind a preloaded library.
  Append("verify_asan_link_order=0", variables["ASAN_OPTIONS"]);
  return true;
}

// Empty in a program that is not installed beside one.
fs::path InstalledKit() {
  std::error_code error;
  const fs::path kit =
      fs::read_symlink("/proc/self/exe", error).parent_path().parent_path() /
      "lib/botarena/kit";
  return IsFile(kit / kNodeGlobals) ? kit : "";
}

}  // namespace

absl::Status CheckProgram(const fs::path& path, const FindInterpreter& find) {
  std::error_code error;
  if (fs::is_directory(path, error))
    return Invalid("it is a folder; give the command that starts the program");
  if (!IsFile(path)) return Invalid("there is no such file");
  if (!IsExecutable(path)) {
    return Invalid(
        "it is not executable; use chmod +x, or put its interpreter before it");
  }
  if (access(path.c_str(), R_OK) != 0) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const std::string head, ReadHead(path));
  return CheckScript(head, find);
}

absl::StatusOr<fs::path> FindProgram(const std::string& name,
                                     const fs::path& folder) {
  const std::string context =
      absl::StrCat("cannot run \"", Printable(name), "\"");
  ARENA_ASSIGN_OR_RETURN(fs::path path,
                         WithContext(context, Locate(name, folder)));
  const auto find = [&folder](const std::string& interpreter) {
    return Locate(interpreter, folder).value_or("");
  };
  ARENA_RETURN_IF_ERROR(WithContext(context, CheckProgram(path, find)));
  return path;
}

Launch PlanLaunchOf(const fs::path& program, Environment variables,
                    const std::string& protocol, const fs::path& kit) {
  if (!protocol.empty()) variables["ARENA_PROTOCOL"] = protocol;
  if (!kit.empty()) {
    Append((kit / "python").native(), variables["PYTHONPATH"]);
    absl::StrAppend(&variables["NODE_OPTIONS"], " --require \"",
                    absl::StrReplaceAll((kit / kNodeGlobals).native(),
                                        {{"\\", "\\\\"}, {"\"", "\\\""}}),
                    "\"");
  }
  variables["PYTHONUNBUFFERED"] = "1";
  const bool preloaded = PreloadStdbuf(variables);
  Launch launch = {.terminal =
                       !preloaded || !CanUnbufferByEnvironment(program)};
  for (const auto& [name, value] : variables) {
    launch.environment.push_back(absl::StrCat(name, "=", value));
  }
  return launch;
}

Launch PlanLaunch(std::vector<std::string> words, const std::string& protocol,
                  const fs::path& folder) {
  Environment variables = OwnEnvironment();
  for (const char* name :
       {"ARENA_TOKEN", "ARENA_ADMIN_TOKEN", "ARENA_PROTOCOL"}) {
    variables.erase(name);
  }
  const fs::path program =
      words.empty() ? "" : Locate(words[0], folder).value_or("");
  Launch launch =
      PlanLaunchOf(program, std::move(variables), protocol, InstalledKit());
  launch.words = std::move(words);
  launch.folder = folder;
  launch.awaits_eagerly = true;
  return launch;
}

}  // namespace botarena::child
