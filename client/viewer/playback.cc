#include "client/viewer/playback.h"

#include "absl/strings/str_cat.h"
#include "client/viewer/terminal.h"

namespace botarena::client {

void Playback::Advance(Instant now, int last) {
  if (!paused_ && advanced_at_ != kNever) {
    position_ += speed_ * ToMilliseconds(now - advanced_at_) / 1000;
  }
  position_ = std::clamp<double>(position_, 0, std::max(last, 0));
  advanced_at_ = now;
}

void Playback::Press(int key, int last) {
  switch (key) {
    case ' ':
      paused_ = !paused_;
      break;
    case kLeftKey:
    case ',':
      PauseAt(std::max(position() - 1, 0));
      break;
    case kRightKey:
    case '.':
      PauseAt(std::min(position() + 1, last));
      break;
    case kUpKey:
    case '+':
    case '=':
      speed_ = std::min(speed_ * 2, kFastest);
      break;
    case kDownKey:
    case '-':
      speed_ = std::max(speed_ / 2, kSlowest);
      break;
    case kHomeKey:
    case 'g':
      Rewind();
      break;
    case kEndKey:
    case 'G':
      position_ = last;
      break;
    default:
      break;
  }
}

void Playback::PauseAt(int position) {
  position_ = position;
  paused_ = true;
}

std::string Playback::Describe() const {
  return paused_ ? "paused" : absl::StrCat(speed_, " frames/s");
}

}  // namespace botarena::client
