#include "sdk/match/own_games/codingame_protocol.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "sdk/base/json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/options.h"
#include "sdk/match/own_games/codingame_story.h"

namespace botarena {
namespace {

using Lines = std::vector<std::string>;

// What an engine that asks for think times adds to the limit that it announces.
constexpr int kGraceMs = 50;
constexpr size_t kMostLinesOfATrace = 40;
constexpr char kSecretNotice[] =
    "The game's view shows everything, so it comes when the match is over.";

std::string Block(absl::string_view name, const Lines& lines = {}) {
  std::string block = absl::StrCat("[[", name, "] ", lines.size(), "]\n");
  for (const std::string& line : lines) absl::StrAppend(&block, line, "\n");
  return block;
}

// Such as `a\nb`: as Java's Properties read it back.
std::string AsProperty(const std::string& text) {
  const std::string quoted = ToJsonText(Json(text));
  return quoted.substr(1, quoted.size() - 2);
}

// A level is plain lines, or one of the SDK's test files.
Lines LinesOfLevel(const std::string& level) {
  const Json test =
      CheckJsonDepth(level).ok()
          ? Json::parse(level, nullptr, /*allow_exceptions=*/false)
          : Json();
  const bool is_test = test.contains("testIn") && test["testIn"].is_string();
  Lines lines = absl::StrSplit(
      absl::StrReplaceAll(is_test ? test["testIn"].get<std::string>() : level,
                          {{"\r\n", "\n"}}),
      '\n');
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::optional<double> NumberIn(const Json& value) {
  double number = NAN;
  if (value.is_number()) number = value.get<double>();
  if (value.is_string() &&
      !absl::SimpleAtod(value.get<std::string>(), &number)) {
    return std::nullopt;
  }
  if (std::abs(number) <= OptionSpec::kLargest) return number;
  return std::nullopt;
}

class CodinGameProtocol final : public RefereeProtocol {
 public:
  CodinGameProtocol(const GameFile& file, v1::Setup setup)
      : file_(file),
        setup_(std::move(setup)),
        story_(setup_.seats(), is_solo()) {
    if (!file.hides_nothing)
      message_.step.mutable_view()->set_text(kSecretNotice);
  }

  Reaction OnStart() override {
    Lines lines = {absl::StrCat(setup_.seats())};
    if (!is_solo()) {
      lines.push_back(absl::StrCat("seed=", setup_.seed()));
      for (const auto& [name, value] :
           OptionValues(setup_.options().begin(), setup_.options().end())) {
        if (name == "league" || NamesValue(file_.referee, name)) continue;
        lines.push_back(absl::StrCat(name, "=", AsProperty(value)));
      }
    }
    for (std::string& line : LinesOfLevel(setup_.referee_level())) {
      lines.push_back(std::move(line));
    }
    return {Block("INIT", lines) + Block("GET_GAME_INFO")};
  }

  Reaction OnAnswers(absl::Span<const SeatAnswer> answers) override {
    return {Tell(answers[0]) + Block("GET_GAME_INFO")};
  }

  absl::StatusOr<Reaction> OnLine(absl::string_view line) override {
    if (lines_due_ > 0) {
      // The engine counts a lone CR as the end of a line.
      for (const absl::string_view part : absl::StrSplit(line, '\r')) {
        lines_.emplace_back(part);
        --lines_due_;
      }
    } else if (absl::StripAsciiWhitespace(line).empty()) {
      return Reaction();
    } else {
      ARENA_RETURN_IF_ERROR(ReadHeader(line));
    }
    if (lines_due_ > 0) return Reaction();
    ARENA_RETURN_IF_ERROR(ReadBlock(std::exchange(lines_, {})));
    if (block_ != "NEXT_PLAYER_INFO" && block_ != "SCORES") return Reaction();
    FinishView();
    return Reaction{.message = std::exchange(message_, {})};
  }

  std::string log() const override { return trace_; }

 private:
  bool is_solo() const { return file_.facts.most_seats == 1; }

  std::string Tell(const SeatAnswer& answer) {
    // A step of animation names a seat, but asks nothing of it.
    if (lines_asked_ > 0 && answer.has_failed())
      return Block("SET_PLAYER_TIMEOUT");
    if (std::optional<SeatEnd> end = CheckForJavaLineBreaks(answer.lines)) {
      message_.out.push_back({answer.seat, *std::move(end)});
      return Block("SET_PLAYER_TIMEOUT");
    }
    Lines lines = answer.lines;
    if (wants_think_times_) {
      // A longer time was the arena's to allow, as from the bank, so the engine
      // must not count it against the seat.
      const auto think = static_cast<int64_t>(ToMilliseconds(answer.think));
      lines.insert(
          lines.begin(),
          absl::StrCat(think <= ms_asked_ ? think
                                          : std::max(ms_asked_ - kGraceMs, 0)));
    }
    return Block("SET_PLAYER_OUTPUT", lines);
  }

  absl::Status ReadHeader(absl::string_view line) {
    line = absl::StripAsciiWhitespace(line);
    const bool is_framed =
        absl::ConsumePrefix(&line, "[[") && absl::ConsumeSuffix(&line, "]");
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(line, absl::MaxSplits(']', 1));
    block_ = std::string(parts.first);
    if (is_framed && absl::SimpleAtoi(parts.second, &lines_due_) &&
        lines_due_ >= 0 && lines_due_ <= kMostLinesOfAnAsk) {
      return absl::OkStatus();
    }
    return Invalid(
        "a header such as [[VIEW] 2] is due, and this is none; logs belong on "
        "standard error");
  }

  // Blocks of other names are left unread, as UINPUT is.
  absl::Status ReadBlock(const Lines& lines) {
    if (block_ == "VIEW") ReadView(lines);
    if (block_ == "MONITORING") wants_think_times_ = true;
    if (block_ == "INFOS" || block_ == "SUMMARY") story_.AddSummary(lines);
    if (block_ == "TOOLTIP") story_.AddTooltips(lines);
    if (block_ == "NEXT_PLAYER_INPUT") {
      input_ =
          lines.empty() ? "" : RepairUtf8(absl::StrJoin(lines, "\n")) + "\n";
    }
    if (block_ == "NEXT_PLAYER_INFO") return ReadAsk(lines);
    if (block_ == "METADATA") return ReadMetadata(absl::StrJoin(lines, "\n"));
    if (block_ == "SCORES") return ReadScores(lines);
    if (block_ != "FAIL") return absl::OkStatus();
    for (const std::string& line :
         absl::MakeSpan(lines).subspan(0, kMostLinesOfATrace)) {
      absl::StrAppend(&trace_, RepairUtf8(line.substr(0, 500)), "\n");
    }
    return absl::AbortedError("the referee failed with an exception");
  }

  void ReadView(const Lines& lines) {
    if (lines.empty() || !absl::StartsWith(lines[0], "KEY_FRAME")) return;
    key_frame_ = absl::StrJoin(lines.begin() + 1, lines.end(), "\n");
  }

  // Frames between two key frames keep the view of the first.
  void FinishView() {
    std::string text = story_.TakeText();
    if (!key_frame_ && text.empty()) return;
    v1::text::View& view = file_.hides_nothing
                               ? *message_.step.mutable_view()
                               : *message_.step.mutable_secret_view();
    view.set_text(std::move(text));
    if (key_frame_ && !file_.renderer.empty()) {
      view.set_json(ToJsonText(
          {{"data", {{"number", key_frames_++}, {"key_frame", *key_frame_}}}}));
    }
    key_frame_.reset();
  }

  absl::Status ReadAsk(const Lines& lines) {
    int seat = 0;
    if (lines.size() < 3 || !absl::SimpleAtoi(lines[0], &seat) ||
        !absl::SimpleAtoi(lines[1], &lines_asked_) ||
        !absl::SimpleAtoi(lines[2], &ms_asked_) || seat < 0 ||
        seat >= setup_.seats() || lines_asked_ < 0 ||
        lines_asked_ > kMostLinesOfAnAsk || ms_asked_ > kLongestAskMs) {
      return Invalid("NEXT_PLAYER_INFO must give one of the ",
                     Counted(setup_.seats(), "seat"),
                     ", a number of lines and milliseconds");
    }
    // A game's own time bank may be overdrawn.
    ms_asked_ = std::max(ms_asked_, 0);
    v1::Step::Ask& ask = *message_.step.add_asks();
    ask.set_seat(seat);
    ask.set_input(std::exchange(input_, ""));
    ask.set_lines(lines_asked_);
    ask.set_ms(ms_asked_);
    if (lines_asked_ > 0) story_.AddTurn(seat);
    return absl::OkStatus();
  }

  absl::Status ReadMetadata(const std::string& text) {
    ARENA_RETURN_IF_ERROR(CheckJsonDepth(text));
    const nlohmann::json metadata =
        nlohmann::json::parse(text.empty() ? "{}" : RepairUtf8(text), nullptr,
                              /*allow_exceptions=*/false);
    if (!metadata.is_object()) return Invalid("METADATA is no JSON object");
    for (const auto& member : metadata.items()) {
      const nlohmann::json& value = member.value();
      google::protobuf::Value& tag = (*tags_.mutable_fields())[member.key()];
      // The engine writes its numbers as strings.
      if (const std::optional<double> number = NumberIn(value)) {
        tag.set_number_value(*number);
      } else {
        tag.set_string_value(value.is_string() ? value.get<std::string>()
                                               : value.dump());
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadScores(const Lines& lines) {
    std::map<int, double> scores;
    for (const std::string& line : lines) {
      const std::pair<std::string, std::string> words =
          absl::StrSplit(line, ' ', absl::SkipEmpty());
      const std::optional<double> score = NumberIn(words.second);
      int seat = 0;
      if (score && absl::SimpleAtoi(words.first, &seat) && seat >= 0 &&
          seat < setup_.seats()) {
        scores[seat] = *score;
      }
    }
    if (std::ssize(scores) != setup_.seats() || scores.size() != lines.size()) {
      return Invalid("SCORES must give a seat and a number for each of the ",
                     Counted(setup_.seats(), "seat"));
    }
    RefereeMessage::End& end = message_.end.emplace();
    for (const auto& [seat, score] : scores) {
      const bool is_last =
          score == std::ranges::min(std::views::values(scores));
      if (std::optional<SeatEnd> out = story_.EndOf(seat, score, is_last)) {
        message_.out.push_back({seat, *std::move(out), /*is_belated=*/true});
      }
      const auto is_ahead = [own = score](const auto& other) {
        return other.second > own;
      };
      end.ranks.push_back(
          1 + static_cast<int>(std::ranges::count_if(scores, is_ahead)));
      message_.step.add_scores(is_solo() ? SoloScore(score) : score);
    }
    end.tags = std::move(tags_);
    return absl::OkStatus();
  }

  // SCORES says only whether the seat has `won`.
  double SoloScore(double won) const {
    if (won <= 0) return 0;
    const auto& tags = tags_.fields();
    const auto found = file_.criteria.empty() && tags.size() == 1
                           ? tags.begin()
                           : tags.find(file_.criteria);
    return found != tags.end() && found->second.has_number_value()
               ? found->second.number_value()
               : won;
  }

  const GameFile& file_;
  const v1::Setup setup_;

  // The block that is being read.
  std::string block_;
  Lines lines_;
  int lines_due_ = 0;

  // What the next message is made of.
  RefereeMessage message_;
  CodinGameStory story_;
  std::optional<std::string> key_frame_;
  std::string input_;
  google::protobuf::Struct tags_;

  int key_frames_ = 0;
  int lines_asked_ = 0;
  int ms_asked_ = 0;
  bool wants_think_times_ = false;
  std::string trace_;
};

}  // namespace

std::unique_ptr<RefereeProtocol> OpenCodinGameProtocol(const GameFile& file,
                                                       const v1::Setup& setup) {
  return std::make_unique<CodinGameProtocol>(file, setup);
}

}  // namespace botarena
