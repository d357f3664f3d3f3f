// Makes a State of the rules of a one-seat game.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "sdk/games/envelope.h"
#include "sdk/games/state.h"

namespace botarena {

// The game's four messages. A game's rules derive from this.
template <typename StartT, typename FrameT, typename MoveT, typename ViewT>
struct GameMessages {
  using StartMessage = StartT;
  using FrameMessage = FrameT;
  using MoveMessage = MoveT;
  using ViewMessage = ViewT;
};

// `Rules` is the copyable class that bots also simulate with. It has:
//
//   void Play(const Move&);              one frame; the move may be illegal
//   std::optional<SeatEnd> End() const;  set once the match is over
//   int score() const;
//   Details Describe() const;
//   void Write(Start&) const;
//   void Write(Frame&) const;
//   void Write(Sight, View&) const;
//   void Hash(Hasher&) const;
//   int tie_break() const;               optional
//
// This class counts the frames, ends the match when the seat is out, and gives
// 0 to a run that is not finished.
template <typename Rules>
class SoloState final : public State {
 public:
  explicit SoloState(Rules rules)
      : rules_(std::move(rules)), end_(rules_.End()) {}

  // `state` must come from the game of these rules.
  static const Rules& RulesOf(const State& state) {
    return static_cast<const SoloState&>(state).rules_;
  }

  std::unique_ptr<State> Clone() const override {
    return std::make_unique<SoloState>(*this);
  }

  void Step(absl::Span<const v1::Move* const> moves) override {
    if (moves[0] == nullptr) {
      end_ = {v1::OUTCOME_LOST, "the seat stopped playing"};
      return;
    }
    ++frames_;
    if (const auto* move = Unwrap<typename Rules::MoveMessage>(*moves[0])) {
      rules_.Play(*move);
      end_ = rules_.End();
    } else {
      end_ = {v1::OUTCOME_ILLEGAL_MOVE,
              "the move has no field \"" +
                  GameNameOf<typename Rules::StartMessage>() + "\""};
    }
  }

  int frames() const override { return frames_; }
  bool over() const override { return end_.has_value(); }
  std::optional<SeatEnd> End(int /*seat*/) const override { return end_; }

  int Score(int /*seat*/) const override {
    return end_ && end_->outcome != v1::OUTCOME_FINISHED ? 0 : rules_.score();
  }

  int Rank(int /*seat*/) const override { return 1; }

  int TieBreak(int /*seat*/) const override {
    if constexpr (requires { rules_.tie_break(); }) return rules_.tie_break();
    return 0;
  }

  Details Describe(int /*seat*/) const override { return rules_.Describe(); }

  void WriteStart(int /*seat*/, v1::Start& start) const override {
    rules_.Write(Emplace<typename Rules::StartMessage>(start));
  }

  void WriteFrame(int /*seat*/, v1::Frame& frame) const override {
    rules_.Write(Emplace<typename Rules::FrameMessage>(frame));
  }

  void WriteView(Sight sight, v1::View& view) const override {
    rules_.Write(sight, Emplace<typename Rules::ViewMessage>(view));
  }

  void Hash(Hasher& hasher) const override {
    hasher.Add(frames_, over());
    rules_.Hash(hasher);
  }

 private:
  Rules rules_;
  std::optional<SeatEnd> end_;
  int frames_ = 0;
};

}  // namespace botarena
