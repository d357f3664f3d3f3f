#include "sdk/match/own_games/scorer.h"

#include <cmath>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/text_game.h"
#include "sdk/match/own_games/arena_protocol.h"

namespace botarena {
namespace {

constexpr size_t kLongestRemarks = 16 << 10;

// Makes the two files out of standard input, whose first $1 bytes are the
// level, since a sandbox shares no folder with the arena.
constexpr char kMakeFiles[] = R"sh(
folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
cat > "$folder/both"
head -c "$1" "$folder/both" > "$folder/input.txt"
tail -c "+$(($1 + 1))" "$folder/both" > "$folder/output.txt"
)sh";

std::string ScriptFor(const std::vector<std::string>& words) {
  std::string script = kMakeFiles;
  for (const std::string& word : words) {
    absl::StrAppend(
        &script, "'",
        absl::StrReplaceAll(word, {{"'", R"('\'')"},
                                   {"{input}", R"('"$folder"'/input.txt)"},
                                   {"{output}", R"('"$folder"'/output.txt)"}}),
        "' ");
  }
  return script + "2>&1";
}

// Reads "Score = N".
std::optional<double> ScoreIn(absl::string_view line) {
  const std::pair<absl::string_view, absl::string_view> sides =
      absl::StrSplit(line, absl::MaxSplits('=', 1));
  double score = 0;
  if (absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(sides.first),
                             "score") &&
      absl::SimpleAtod(sides.second, &score) &&
      std::abs(score) <= OptionSpec::kLargest) {
    return score;
  }
  return std::nullopt;
}

// What a scorer has printed.
struct Scoring {
  // A scorer may quote the answer, whose lines are no word of its own.
  static Scoring Of(const std::string& printed,
                    const std::vector<std::string>& answer) {
    absl::flat_hash_set<absl::string_view> quotes;
    for (const std::string& line : answer) {
      quotes.insert(absl::StripAsciiWhitespace(line));
    }
    Scoring scoring;
    for (absl::string_view line : absl::StrSplit(printed, '\n')) {
      line = absl::StripTrailingAsciiWhitespace(line);
      if (!quotes.contains(absl::StripAsciiWhitespace(line)) &&
          scoring.Read(line)) {
        continue;
      }
      if (!line.empty()) scoring.last_remark = Printable(line);
      if (scoring.remarks.size() + line.size() < kLongestRemarks) {
        absl::StrAppend(&scoring.remarks, line, "\n");
      }
    }
    return scoring;
  }

  // False if `line` is neither the score nor a view.
  bool Read(absl::string_view line) {
    if (const std::optional<double> number = ScoreIn(line)) {
      score = number;
      return true;
    }
    if (!absl::StartsWith(line, "{")) return false;
    const absl::StatusOr<RefereeMessage> message =
        ReadRefereeMessage(absl::StrCat(R"({"view": )", line, "}"), 1);
    if (message.ok()) view = message->step.view();
    return message.ok();
  }

  std::optional<double> score;
  v1::text::View view;
  // Its other lines.
  std::string remarks;
  std::string last_remark;
};

class Scorer final : public RefereeProgram {
 public:
  Scorer(FolderRunner runner, const std::vector<std::string>& words,
         std::atomic<bool>& has_scored)
      : runner_(std::move(runner)),
        script_(ScriptFor(words)),
        has_scored_(has_scored) {}

  absl::StatusOr<RefereeMessage> Start(const v1::Setup& setup,
                                       const Patience& /*patience*/) override {
    if (!setup.has_referee_level()) {
      return Invalid(
          "there is no level; give a file, or put generator or levels in ",
          "game.toml");
    }
    level_ = setup.referee_level();
    RefereeMessage message;
    v1::Step::Ask& ask = *message.step.add_asks();
    ask.set_input(level_);
    ask.set_lines(kAllLines);
    return message;
  }

  absl::StatusOr<RefereeMessage> Answer(absl::Span<const SeatAnswer> answers,
                                        const Patience& patience) override {
    RefereeMessage message = {.end = RefereeMessage::End()};
    if (answers[0].has_failed()) return message;
    const std::vector<std::string>& lines = answers[0].lines;
    ARENA_ASSIGN_OR_RETURN(
        const ProgramOutput output,
        Run(level_, absl::StrJoin(lines, "\n") + (lines.empty() ? "" : "\n"),
            patience));
    Scoring scoring = Scoring::Of(output.text, lines);
    if (scoring.score) {
      has_scored_ = true;
    } else {
      log_ = scoring.remarks;
      ARENA_RETURN_IF_ERROR(CheckThatItReads(output, patience));
    }
    const double score = scoring.score.value_or(0);
    if (score == 0) {
      message.out.push_back(
          {0,
           {v1::OUTCOME_ILLEGAL_MOVE,
            absl::StrCat(scoring.score
                             ? "a score of 0 means a wrong answer"
                             : "the scorer printed no line \"Score = N\"",
                         scoring.last_remark.empty() ? "" : ": ",
                         scoring.last_remark)}});
    }
    if (scoring.view.text().empty()) {
      scoring.view.set_text(
          absl::StrCat(absl::StripTrailingAsciiWhitespace(scoring.remarks),
                       scoring.last_remark.empty() ? "" : "\n",
                       "Score = ", FormatNumber(score)));
    }
    *message.step.mutable_view() = std::move(scoring.view);
    message.step.add_scores(score);
    return message;
  }

  std::string TakeLog() override { return std::exchange(log_, ""); }

 private:
  absl::StatusOr<ProgramOutput> Run(const std::string& level,
                                    const std::string& answer,
                                    const Patience& patience) {
    return RunToEnd("the scorer", runner_,
                    {"sh", "-c", script_, "scorer", absl::StrCat(level.size())},
                    level + answer, patience);
  }

  // Having no score is the answer's fault, unless the scorer has never given
  // one, and says just the same whatever it is given.
  absl::Status CheckThatItReads(const ProgramOutput& failure,
                                const Patience& patience) {
    if (has_scored_ || (failure.text.empty() && !failure.exit.succeeded()))
      return absl::OkStatus();
    const absl::StatusOr<ProgramOutput> control = Run("", "", patience);
    if (absl::IsUnavailable(control.status())) return control.status();
    if (!control.ok() || control->text != failure.text ||
        control->exit.Describe() != failure.exit.Describe()) {
      return absl::OkStatus();
    }
    return absl::FailedPreconditionError(absl::StrCat(
        "the scorer ", failure.exit.Describe(),
        " without a line \"Score = N\", as it does with empty files"));
  }

  const FolderRunner runner_;
  const std::string script_;
  std::atomic<bool>& has_scored_;
  std::string level_;
  std::string log_;
};

}  // namespace

std::unique_ptr<RefereeProgram> ScorerReferee(
    FolderRunner runner, const std::vector<std::string>& words,
    std::atomic<bool>& has_scored) {
  return std::make_unique<Scorer>(std::move(runner), words, has_scored);
}

}  // namespace botarena
