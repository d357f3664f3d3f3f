#include "sdk/games/cluclu/rules.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::cluclu {
namespace {

std::string NameOf(Place cell) {
  return absl::StrFormat("(%d,%d)", cell.column / 2, cell.line / 2);
}

absl::StatusOr<Pose> ReadPose(const Stage& stage,
                              const v1::cluclu::Player& player) {
  if (player.x() < 0 || player.x() >= stage.width() || player.y() < 0 ||
      player.y() >= stage.height()) {
    return Invalid("a player is off the stage");
  }
  if (std::ranges::count(kLetters, player.heading()) == 0) {
    return Invalid("a player has no heading");
  }
  const Pose pose = {Place::OfCell(player.x(), player.y()), player.heading(),
                     player.bouncing(), player.zigzag_barred()};
  if (!IsPossible(stage, pose)) {
    return Invalid("a player has come through a wall");
  }
  return pose;
}

}  // namespace

Move MoveOf(Letters letters) {
  Move move;
  move.set_player1(letters[0]);
  move.set_player2(letters[1]);
  return move;
}

std::vector<v1::Move> MovesOf(const Plan& plan) {
  std::vector<v1::Move> moves;
  moves.reserve(plan.size());
  for (const Letters letters : plan) moves.push_back(WrapMove(MoveOf(letters)));
  return moves;
}

Run::Run(Stage stage)
    : stage_(std::make_shared<Stage>(std::move(stage))),
      poses_{{{stage_->start(0)}, {stage_->start(1)}}} {
  for (size_t i = 0; i < stage_->ingots().size(); ++i) ingots_left_.Add(i);
}

absl::StatusOr<Run> Run::From(const Start& start, const Frame& frame) {
  Map map(start.map().begin(), start.map().end());
  if (const auto fault = FindFault(map)) return Invalid(fault->cause);
  Run run(Stage(start.name(), start.fast(), std::move(map)));
  if (!frame.players().empty()) ARENA_RETURN_IF_ERROR(run.Restore(frame));
  return run;
}

absl::Status Run::Restore(const Frame& frame) {
  const auto size = &std::string::size;
  if (frame.players_size() != 2 ||
      !std::ranges::equal(frame.map(), stage_->map(), {}, size, size)) {
    return Invalid("the frame is not one of this stage");
  }
  ticks_ = frame.ticks();
  for (const int player : {0, 1}) {
    ARENA_ASSIGN_OR_RETURN(poses_[player],
                           ReadPose(*stage_, frame.players(player)));
    taken_[player] = frame.players(player).ingots();
  }
  const auto at = [&](Place gate) { return frame.map(gate.line)[gate.column]; };
  for (const Place gate : stage_->ingots()) {
    if (at(gate) != kIngot) ingots_left_.Remove(stage_->NumberAt(gate));
  }
  for (const Place gate : stage_->hidden_rubber()) {
    revealed_ |= RubberSet{at(gate) == kRubber} << stage_->NumberAt(gate);
  }
  return absl::OkStatus();
}

Stride Run::StrideFor(int player, Letter letter) const {
  return StrideOf(*stage_, revealed_, poses_[player], letter);
}

std::vector<Letter> Run::LegalLetters(int player) const {
  std::vector<Letter> legal;
  for (const Letter letter : kLetters) {
    if (StrideFor(player, letter).fault == nullptr) legal.push_back(letter);
  }
  return legal;
}

const char* Run::Collision(const Strides& strides) const {
  const auto& [first, second] = strides;
  if (first.after.heading == WAIT || second.after.heading == WAIT) {
    return nullptr;
  }
  if (poses_[0].cell == poses_[1].cell) return "in cell";
  if (first.gate && first.gate == second.gate) return "at a gate of cell";
  return nullptr;
}

void Run::Play(Letters letters) {
  if (over()) return;
  ++ticks_;
  const Strides strides = {StrideFor(0, letters[0]), StrideFor(1, letters[1])};
  for (const int player : {0, 1}) {
    if (const char* fault = strides[player].fault) {
      failure_ = {v1::OUTCOME_ILLEGAL_MOVE,
                  absl::StrFormat("player %d may not play '%c' in cell %s: %s",
                                  player + 1, SymbolOf(letters[player]),
                                  NameOf(poses_[player].cell), fault)};
      return;
    }
  }
  if (const char* how = Collision(strides)) {
    failure_ = {v1::OUTCOME_LOST, absl::StrCat("the players collided ", how,
                                               " ", NameOf(poses_[0].cell))};
    return;
  }
  for (const int player : {0, 1}) {
    const Stride& stride = strides[player];
    poses_[player] = stride.after;
    revealed_ |= stride.reveals;
    if (stride.gate && stage_->At(*stride.gate) == kIngot) {
      const int ingot = stage_->NumberAt(*stride.gate);
      taken_[player] += ingots_left_.Has(ingot);
      ingots_left_.Remove(ingot);
    }
  }
}

std::vector<Letters> Run::SafeMoves() const {
  std::vector<Letters> moves;
  const std::vector<Letter> seconds = LegalLetters(1);
  for (const Letter first : LegalLetters(0)) {
    for (const Letter second : seconds) {
      if (Collision({StrideFor(0, first), StrideFor(1, second)}) == nullptr) {
        moves.push_back({first, second});
      }
    }
  }
  return moves;
}

std::optional<SeatEnd> Run::End() const {
  if (failure_ || !over()) return failure_;
  if (won()) return SeatEnd{v1::OUTCOME_FINISHED, "every ingot was taken"};
  return SeatEnd{v1::OUTCOME_LOST,
                 absl::StrCat("the limit of ", kMaxTicks, " ticks came with ",
                              Counted(ingots_left_.size(), "ingot"), " left")};
}

Details Run::Describe() const {
  return {{"player1_ingots", taken_[0]},
          {"player2_ingots", taken_[1]},
          {"ingots_left", ingots_left_.size()},
          {"even_split", tie_break() == 0}};
}

void Run::Write(Start& start) const {
  start.set_name(stage_->name());
  start.set_fast(stage_->fast());
  start.mutable_map()->Add(stage_->map().begin(), stage_->map().end());
}

template <typename Message>
void Run::WriteBoard(Message& message) const {
  message.mutable_map()->Add(stage_->map().begin(), stage_->map().end());
  const auto at = [&](Place gate) -> char& {
    return (*message.mutable_map(gate.line))[gate.column];
  };
  for (const Place gate : stage_->ingots()) {
    if (!ingots_left_.Has(stage_->NumberAt(gate))) at(gate) = kOpen;
  }
  for (const Place gate : stage_->hidden_rubber()) {
    if (revealed_ >> stage_->NumberAt(gate) & 1) at(gate) = kRubber;
  }
  for (const int index : {0, 1}) {
    const Pose& pose = poses_[index];
    v1::cluclu::Player& player = *message.add_players();
    player.set_x(pose.cell.column / 2);
    player.set_y(pose.cell.line / 2);
    player.set_heading(pose.heading);
    player.set_bouncing(pose.bouncing);
    player.set_zigzag_barred(pose.zigzag_barred);
    player.set_ingots(taken_[index]);
    for (const Letter letter : LegalLetters(index)) player.add_legal(letter);
  }
}

void Run::Write(Frame& frame) const {
  frame.set_ticks(ticks_);
  WriteBoard(frame);
}

void Run::Write(Sight /*sight*/, View& view) const {
  view.set_name(stage_->name());
  view.set_fast(stage_->fast());
  view.set_failed(failure_.has_value());
  WriteBoard(view);
}

void Run::Hash(Hasher& hasher) const {
  hasher.Add(stage_->width(), stage_->height(), stage_->fast());
  for (const std::string& line : stage_->map()) {
    for (const char c : line) hasher.Add(c);
  }
  for (size_t i = 0; i < stage_->ingots().size(); ++i) {
    hasher.Add(ingots_left_.Has(i));
  }
  for (const Pose& pose : poses_) {
    hasher.Add(pose.cell.column, pose.cell.line, SymbolOf(pose.heading),
               pose.bouncing, pose.zigzag_barred);
  }
  hasher.Add(taken_[0], taken_[1], revealed_, ticks_, failure_.has_value());
}

}  // namespace botarena::cluclu
