// Where a viewer is in a match, and how its keys move it.
#pragma once

#include <string>

#include "sdk/base/clock.h"

namespace botarena::client {

// How often a viewer draws.
inline constexpr Duration kRedrawInterval = std::chrono::milliseconds(20);

class Playback {
 public:
  static constexpr double kSlowest = 0.25;
  static constexpr double kFastest = 10'000;
  static constexpr char kKeys[] =
      "space pause   ←/→ step   +/- speed   g/G start/end";

  // `speed` is in frames a second.
  explicit Playback(double speed) : speed_(speed) {}

  // Moves on by the time since the last call, up to position `last`.
  void Advance(Instant now, int last);
  // Ignores keys that are not its own.
  void Press(int key, int last);
  void PauseAt(int position);
  void Rewind() { position_ = 0; }

  int position() const { return static_cast<int>(position_); }
  bool paused() const { return paused_; }
  // "paused" or "10 frames/s".
  std::string Describe() const;

 private:
  double speed_;
  double position_ = 0;
  bool paused_ = false;
  Instant advanced_at_ = kNever;
};

}  // namespace botarena::client
