#include "server/worker/build.h"

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/archive/archive.h"
#include "server/worker/running_sandbox.h"
#include "server/worker/tool_trial.h"
#include "server/worker/wait_meter.h"

namespace botarena::server {
namespace {

using child::Process;

constexpr size_t kMaxScriptBytes = 64 * 1024;
constexpr size_t kMaxPrintedBytes = 16 << 20;

// Keeps the beginning, where a compiler's first error is, and the end.
class BuildLog {
 public:
  void Add(absl::string_view line) {
    printed_ += line.size() + 1;
    absl::StrAppend(&text_, line, "\n");
    if (text_.size() > 2 * (kHeadBytes + kTailBytes)) Shorten();
  }

  size_t printed() const { return printed_; }

  std::string Finish() {
    if (text_.size() > kHeadBytes + kTailBytes) Shorten();
    if (printed_ > text_.size()) {
      text_.insert(kHeadBytes, absl::StrCat("\n[", printed_ - text_.size(),
                                            " bytes left out]\n"));
    }
    return RepairUtf8(text_);
  }

 private:
  static constexpr size_t kHeadBytes = 48 * 1024;
  static constexpr size_t kTailBytes = 16 * 1024;

  void Shorten() {
    text_.erase(kHeadBytes, text_.size() - kHeadBytes - kTailBytes);
  }

  std::string text_;
  size_t printed_ = 0;
};

// A failure that the upload caused. Any code but Aborted is the host's fault.
absl::Status UploadError(const auto&... pieces) {
  return absl::AbortedError(absl::StrCat(pieces...));
}

// Makes an error the upload's, unless the host is short of something.
template <typename T>
absl::StatusOr<T> AsUploadError(absl::string_view context,
                                absl::StatusOr<T> result) {
  if (result.ok() || absl::IsUnavailable(result.status()) ||
      absl::IsResourceExhausted(result.status())) {
    return result;
  }
  return UploadError(context, result.status().message());
}

// Also counts the folders that an archive only implies, which fill a disk too.
absl::StatusOr<Files> UnpackUpload(absl::string_view bytes) {
  ARENA_ASSIGN_OR_RETURN(Files files, UnpackFiles(bytes, kBuildLimits));
  std::set<absl::string_view> folders;
  for (const auto& [path, file] : files) {
    for (size_t end = 0; (end = path.find('/', end)) != path.npos; ++end) {
      folders.emplace(path.data(), end);
    }
    ARENA_RETURN_IF_ERROR(kBuildLimits.Check(0, files.size() + folders.size()));
  }
  return files;
}

// Empty for what is no upload.
std::string DescribeRecipe(const work::Recipe& recipe) {
  if (recipe.language().empty() || recipe.build().empty()) return "";
  const absl::string_view script = absl::StripAsciiWhitespace(recipe.build());
  return absl::StrCat(
      "arena: this was built as ", recipe.language(),
      ", with: ", Printable(script.substr(0, script.find('\n'))),
      "\narena: a bot.toml at its top can change that, with language, main, "
      "build and run\n");
}

class Builder {
 public:
  Builder(const work::Order::Build& order, WorkerHost& host)
      : order_(order), host_(host) {}

  // Returns the artifact.
  absl::StatusOr<std::string> Run(const std::stop_token& stop) {
    ARENA_ASSIGN_OR_RETURN(Files files,
                           AsUploadError("", UnpackUpload(order_.source())));
    if (!order_.recipe().build().empty()) {
      ARENA_ASSIGN_OR_RETURN(files, RunScript(files, stop));
    }
    // A build that could never play fails here, so that the bot's previous
    // version stays ranked.
    ARENA_ASSIGN_OR_RETURN(std::string artifact,
                           AsUploadError(kCannotKeep, PackFiles(files)));
    ARENA_ASSIGN_OR_RETURN(
        files, AsUploadError(kCannotKeep, UnpackFiles(artifact, kBuildLimits)));
    ARENA_ASSIGN_OR_RETURN(const SharedFolder built, host_.cache.Write(files));
    ARENA_ASSIGN_OR_RETURN(
        const std::vector<std::string> words,
        AsUploadError(
            "", host_.sandbox.ReadCommand(order_.recipe().run(), *built)));
    // With a tool that cannot start, every match of it would be void.
    ARENA_RETURN_IF_ERROR(
        TryTool(host_.sandbox, words[0], order_.allowance(), stop));
    return artifact;
  }

  BuildLog& log() { return log_; }

 private:
  static constexpr char kCannotKeep[] = "the built folder cannot be kept: ";

  absl::StatusOr<Files> RunScript(const Files& source,
                                  const std::stop_token& stop) {
    const std::string& script = order_.recipe().build();
    if (script.size() > kMaxScriptBytes || absl::StrContains(script, '\0')) {
      return UploadError("the build command is not text of at most ",
                         kMaxScriptBytes, " bytes");
    }
    ARENA_ASSIGN_OR_RETURN(const SharedFolder upload,
                           host_.cache.Write(source));
    const Task task = {
        .kind = Task::Kind::kBuild,
        .folder = *upload,
        .words = {"sh", "-c", "exec sh -c \"$1\" 2>&1 </dev/null", "sh",
                  script},
        .allowance = order_.allowance()};
    ARENA_ASSIGN_OR_RETURN(const std::unique_ptr<RunningSandbox> running,
                           RunningSandbox::Open(host_.sandbox, task, stop));
    const absl::Status outcome = AwaitScript(*running);
    running->Close();
    if (absl::IsAborted(outcome)) {
      ARENA_RETURN_IF_ERROR(
          TryBuildTool(host_.sandbox, script, order_.allowance(), stop));
    }
    ARENA_RETURN_IF_ERROR(outcome);
    return AsUploadError(kCannotKeep,
                         ReadFolder(running->folder(), kBuildLimits));
  }

  absl::Status AwaitScript(RunningSandbox& running) {
    const LagMeter::Use use(host_.lag_meter);
    WaitMeter wait_meter(running);
    const Instant began = wait_meter.Begin();
    const Duration allowed = std::chrono::seconds(order_.allowance().seconds());
    for (Instant deadline = began + allowed;
         log_.printed() <= kMaxPrintedBytes;) {
      const auto [event, line] = running.process().Listen(deadline);
      if (event == Process::Event::kLine) {
        log_.Add(line);
        continue;
      }
      if (event != Process::Event::kDeadline)
        return StatusOfEnded(running, event);
      const Instant now = SteadyNow();
      ARENA_ASSIGN_OR_RETURN(const WaitMeter::Credit waited,
                             wait_meter.Measure(now));
      // A stall and a wait may overlap, so only the longer counts.
      deadline =
          began + allowed +
          std::max(host_.lag_meter.Between(began, now).total, waited.possible);
      if (deadline > now) {
        deadline = std::max(deadline, SteadyNow() + child::kShortestExtension);
      } else if (waited.starved) {
        return absl::UnavailableError("the worker's host is too busy to build");
      } else {
        return UploadError("the build took more than ",
                           FormatDuration(allowed));
      }
    }
    return UploadError("the build printed more than ", kMaxPrintedBytes >> 20,
                       " MiB");
  }

  static absl::Status StatusOfEnded(RunningSandbox& running,
                                    Process::Event event) {
    if (event == Process::Event::kLineTooLong) {
      return UploadError("the build printed a line of more than ",
                         child::kMaxLineBytes, " bytes");
    }
    ARENA_RETURN_IF_ERROR(running.CheckStart());
    if (const std::optional<v1::Resignation> verdict = running.Verdict()) {
      return UploadError("the build ", verdict->reason());
    }
    ARENA_ASSIGN_OR_RETURN(const Process::Exit exit, running.Exit());
    if (exit.succeeded()) return absl::OkStatus();
    return UploadError("the build ", exit.Describe());
  }

  const work::Order::Build& order_;
  WorkerHost& host_;
  BuildLog log_;
};

}  // namespace

work::Report::Built BuildUpload(const work::Order::Build& order,
                                WorkerHost& host, const std::stop_token& stop) {
  Builder builder(order, host);
  absl::StatusOr<std::string> artifact = builder.Run(stop);
  const bool has_failed = absl::IsAborted(artifact.status());
  work::Report::Built built;
  built.set_succeeded(artifact.ok());
  if (artifact.ok()) {
    built.set_artifact(*std::move(artifact));
  } else if (has_failed) {
    builder.log().Add(absl::StrCat("arena: ", artifact.status().message()));
  } else {
    built.set_fault(Printable(artifact.status().message()));
  }
  built.set_log((has_failed ? DescribeRecipe(order.recipe()) : "") +
                builder.log().Finish());
  return built;
}

}  // namespace botarena::server
