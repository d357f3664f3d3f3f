// The whole terminal, taken over for a viewer.
#pragma once

#include <termios.h>

#include <optional>
#include <string>

#include "sdk/base/clock.h"
#include "sdk/games/picture.h"

namespace botarena::client {

// The codes of keys that are not characters.
inline constexpr int kLeftKey = 0x100;
inline constexpr int kRightKey = 0x101;
inline constexpr int kUpKey = 0x102;
inline constexpr int kDownKey = 0x103;
inline constexpr int kHomeKey = 0x104;
inline constexpr int kEndKey = 0x105;

// Shows the alternate screen, and reads keys as they are pressed, for as long
// as it lives.
class Terminal {
 public:
  static bool IsAvailable();

  Terminal();
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  // False if standard input is not the terminal.
  bool has_keys() const { return saved_.has_value(); }

  // Draws as much as fits, and says so if that is not all.
  void Show(const Picture& picture);
  // Waits up to `timeout` for a key.
  std::optional<int> ReadKey(Duration timeout);

 private:
  std::optional<termios> saved_;
  std::string shown_;
  std::string unread_;
};

}  // namespace botarena::client
