#include "sdk/match/rules.h"

#include <utility>

#include "absl/container/inlined_vector.h"
#include "sdk/match/results.h"

namespace botarena {
namespace {

google::protobuf::Struct ToStruct(const Details& details) {
  google::protobuf::Struct converted;
  for (const auto& [name, detail] : details) {
    google::protobuf::Value& value = (*converted.mutable_fields())[name];
    if (const int* number = std::get_if<int>(&detail)) {
      value.set_number_value(*number);
    } else if (const bool* truth = std::get_if<bool>(&detail)) {
      value.set_bool_value(*truth);
    } else {
      value.set_string_value(std::get<std::string>(detail));
    }
  }
  return converted;
}

class BuiltinGameRules final : public Rules {
 public:
  explicit BuiltinGameRules(Level level)
      : level_(std::move(level)), state_(level_.start->Clone()) {
    position_.seats.resize(level_.game->facts().seats);
  }

  absl::StatusOr<const Position*> Poll() override {
    position_.over = state_->over();
    for (int i = 0; Position::Seat & seat : position_.seats) {
      seat.score = state_->Score(i);
      if (!seat.end) seat.end = state_->End(i);
      ++i;
    }
    return &position_;
  }

  void Step(absl::Span<const Answer> answers) override {
    absl::InlinedVector<const v1::Move*, 4> moves;
    for (const Answer& answer : answers) moves.push_back(answer.move);
    state_->Step(moves);
  }

  void WriteStart(int seat, v1::Start& start) const override {
    *start.mutable_options() = level_.setup->options();
    level_.start->WriteStart(seat, start);
  }

  void WriteFrame(int seat, v1::Frame& frame) const override {
    state_->WriteFrame(seat, frame);
  }

  v1::View View(Sight sight) const override {
    return ViewOf(*state_, level_.game->facts().seats, sight);
  }

  void WriteRecord(v1::Record& record) const override {
    *record.mutable_setup() = *level_.setup;
    record.set_rules_version(level_.game->facts().rules_version);
    record.set_frames(state_->frames());
    record.set_state_hash(HashOf(*state_));
  }

  void WriteResults(v1::Record& record) const override {
    for (int seat = 0; seat < record.seats_size(); ++seat) {
      v1::SeatResult& result = *record.mutable_seats(seat)->mutable_result();
      result.set_score(state_->Score(seat));
      result.set_rank(state_->Rank(seat));
      result.set_tie_break(state_->TieBreak(seat));
      *result.mutable_details() = ToStruct(state_->Describe(seat));
    }
  }

 private:
  const Level level_;
  const std::unique_ptr<State> state_;
  Position position_;
};

}  // namespace

std::unique_ptr<Rules> RulesFor(Level level, Waiting waiting) {
  if (const auto* maker = dynamic_cast<const RulesMaker*>(level.game)) {
    return maker->MakeRules(std::move(level), std::move(waiting));
  }
  return std::make_unique<BuiltinGameRules>(std::move(level));
}

}  // namespace botarena
