#include "server/worker/build.h"

#include <memory>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/archive/archive.h"
#include "server/worker/cell.h"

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

// Tells the upload's failures from the worker's.
absl::Status Blame(const auto&... pieces) {
  return absl::AbortedError(absl::StrCat(pieces...));
}

template <typename T>
absl::StatusOr<T> Blamed(absl::string_view context, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return Blame(context, result.status().message());
}

class Builder {
 public:
  Builder(const work::Order::Build& order, const Sandbox& sandbox,
          WorkFolder& folder, LagMeter& meter)
      : order_(order), sandbox_(sandbox), folder_(folder), meter_(meter) {}

  // Returns the artifact.
  absl::StatusOr<std::string> Run(const std::stop_token& stop) {
    ARENA_ASSIGN_OR_RETURN(
        Files files, Blamed("", UnpackFiles(order_.source(), kBuildLimits)));
    if (!order_.recipe().build().empty()) {
      ARENA_ASSIGN_OR_RETURN(files, RunScript(files, stop));
    }
    // What could never play fails now, while the last version is still ranked.
    ARENA_ASSIGN_OR_RETURN(std::string artifact,
                           Blamed(kUnfit, PackFiles(files)));
    ARENA_ASSIGN_OR_RETURN(files,
                           Blamed(kUnfit, UnpackFiles(artifact, kBuildLimits)));
    ARENA_ASSIGN_OR_RETURN(const SharedFolder built, folder_.Write(files));
    ARENA_RETURN_IF_ERROR(
        Blamed("", sandbox_.ReadCommand(order_.recipe().run(), *built))
            .status());
    return artifact;
  }

  BuildLog& log() { return log_; }

 private:
  static constexpr char kUnfit[] = "the built folder cannot be kept: ";

  absl::StatusOr<Files> RunScript(const Files& source,
                                  const std::stop_token& stop) {
    const std::string& script = order_.recipe().build();
    if (script.size() > kMaxScriptBytes || absl::StrContains(script, '\0')) {
      return Blame("the build command is not text of at most ", kMaxScriptBytes,
                   " bytes");
    }
    ARENA_ASSIGN_OR_RETURN(const SharedFolder upload, folder_.Write(source));
    const Task task = {
        .kind = Task::Kind::kBuild,
        .folder = *upload,
        .words = {"sh", "-c",
                  absl::StrCat("exec 2>&1 </dev/null; cp -R ", kUploadFolder,
                               "/. . && exec sh -c \"$1\""),
                  "sh", script},
        .allowance = order_.allowance()};
    ARENA_ASSIGN_OR_RETURN(const std::unique_ptr<Cell> cell,
                           Cell::Open(sandbox_, task, stop));
    ARENA_RETURN_IF_ERROR(Follow(*cell));
    cell->Close();
    return Blamed(kUnfit, ReadFolder(cell->folder(), kBuildLimits));
  }

  absl::Status Follow(Cell& cell) {
    const LagMeter::Use use(meter_);
    const Instant began = SteadyNow();
    const Duration allowed = std::chrono::seconds(order_.allowance().seconds());
    for (Instant deadline = began + allowed;
         log_.printed() <= kMaxPrintedBytes;) {
      const auto [event, line] = cell.process().Listen(deadline);
      if (event == Process::Event::kLine) {
        log_.Add(line);
        continue;
      }
      if (event != Process::Event::kDeadline) return Judge(cell, event);
      deadline = began + allowed + meter_.Between(began, SteadyNow()).total;
      if (deadline <= SteadyNow()) {
        return Blame("the build took more than ", FormatDuration(allowed));
      }
    }
    return Blame("the build printed more than ", kMaxPrintedBytes >> 20,
                 " MiB");
  }

  static absl::Status Judge(Cell& cell, Process::Event event) {
    if (event == Process::Event::kLineTooLong) {
      return Blame("the build printed a line of more than ",
                   child::kMaxLineBytes, " bytes");
    }
    if (const std::optional<v1::Resignation> verdict = cell.Verdict()) {
      return Blame("the build ", verdict->reason());
    }
    ARENA_ASSIGN_OR_RETURN(const Process::Exit exit, cell.Exit());
    if (exit.succeeded()) return absl::OkStatus();
    return Blame("the build ", exit.Describe());
  }

  const work::Order::Build& order_;
  const Sandbox& sandbox_;
  WorkFolder& folder_;
  LagMeter& meter_;
  BuildLog log_;
};

}  // namespace

work::Report::Built BuildUpload(const work::Order::Build& order,
                                const Sandbox& sandbox, WorkFolder& folder,
                                LagMeter& meter, const std::stop_token& stop) {
  Builder builder(order, sandbox, folder, meter);
  absl::StatusOr<std::string> artifact = builder.Run(stop);
  work::Report::Built built;
  built.set_succeeded(artifact.ok());
  if (artifact.ok()) {
    built.set_artifact(*std::move(artifact));
  } else if (absl::IsAborted(artifact.status())) {
    builder.log().Add(absl::StrCat("arena: ", artifact.status().message()));
  } else {
    built.set_fault(Printable(artifact.status().message()));
  }
  built.set_log(builder.log().Finish());
  return built;
}

}  // namespace botarena::server
