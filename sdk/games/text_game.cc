#include "sdk/games/text_game.h"

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena {
namespace {

class PlainTextProtocol final : public LineProtocol {
 public:
  Reaction OnFrame(const v1::Frame& frame) override {
    wanted_ = frame.text().lines();
    answer_.mutable_text()->Clear();
    return {.say = frame.text().input(), .ends_input = wanted_ == kAllLines};
  }

  Reaction OnLine(absl::string_view line) override {
    answer_.mutable_text()->add_lines(RepairUtf8(line));
    if (answer_.text().lines_size() != wanted_) return {};
    return {.move = std::move(answer_)};
  }

  std::optional<v1::Move> OnExit() override {
    if (wanted_ != kAllLines) return std::nullopt;
    return std::move(answer_);
  }

 private:
  int wanted_ = 0;
  v1::Move answer_;
};

absl::Status OnlyRefereeKnowsLevels(const GameFacts& facts) {
  return Invalid("only the referee of ", facts.name, " knows its levels");
}

}  // namespace

TextGame::TextGame(GameFacts facts) : facts_(std::move(facts)) {
  facts_.protocols = {{kTextProtocol, [](const v1::Start& /*start*/) {
                         return std::make_unique<PlainTextProtocol>();
                       }}};
  facts_.default_protocol = facts_.field = kTextProtocol;
}

absl::StatusOr<SharedGame> TextGame::DescribedBy(const v1::GameInfo& info) {
  ARENA_RETURN_IF_ERROR(CheckName("game", info.name()));
  GameFacts facts = {.name = info.name(),
                     .summary = info.summary(),
                     .rules_version = info.rules_version(),
                     .seats = info.fewest_seats(),
                     .most_seats = info.most_seats(),
                     .higher_is_better = info.higher_is_better(),
                     .version = info.version()};
  if (info.frames_per_second() > 0)
    facts.frames_per_second = info.frames_per_second();
  return std::make_shared<TextGame>(std::move(facts));
}

absl::StatusOr<std::string> TextGame::GenerateLevel(const Options& /*options*/,
                                                    int64_t /*seed*/) const {
  return OnlyRefereeKnowsLevels(facts_);
}

absl::StatusOr<std::unique_ptr<State>> TextGame::ReadLevel(
    const Options& /*options*/, absl::string_view /*file*/) const {
  return OnlyRefereeKnowsLevels(facts_);
}

Picture TextGame::Draw(const v1::View& view) const {
  Picture picture;
  const v1::text::View& own = view.text();
  if (own.text().empty() && !own.json().empty()) {
    picture.Write(0, 0, "(only a browser can draw this view)", {Colour::kGrey});
  }
  int y = 0;
  for (const absl::string_view line : absl::StrSplit(own.text(), '\n')) {
    picture.Write(0, y, absl::StripSuffix(line, "\r"));
    if (++y == Picture::kMaxExtent) break;
  }
  return picture;
}

v1::GameInfo InfoOf(const GameFacts& facts) {
  v1::GameInfo info;
  info.set_name(facts.name);
  info.set_version(facts.version);
  info.set_summary(facts.summary);
  info.set_rules_version(facts.rules_version);
  info.set_fewest_seats(facts.seats);
  info.set_most_seats(facts.most_seats);
  info.set_higher_is_better(facts.higher_is_better);
  info.set_frames_per_second(facts.frames_per_second);
  return info;
}

}  // namespace botarena
