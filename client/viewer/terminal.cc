#include "client/viewer/terminal.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <iostream>
#include <string_view>
#include <utility>

#include "absl/strings/str_join.h"
#include "client/support/output.h"
#include "sdk/cli/interrupt.h"

namespace botarena::client {
namespace {

// The alternate screen, without a cursor.
constexpr char kEnter[] = "\x1b[?1049h\x1b[?25l";
constexpr char kLeave[] = "\x1b[?25h\x1b[?1049l";

constexpr std::array<std::pair<std::string_view, int>, 8> kEscapes = {{
    {"\x1b[D", kLeftKey},
    {"\x1b[C", kRightKey},
    {"\x1b[A", kUpKey},
    {"\x1b[B", kDownKey},
    {"\x1b[H", kHomeKey},
    {"\x1b[1~", kHomeKey},
    {"\x1b[F", kEndKey},
    {"\x1b[4~", kEndKey},
}};

}  // namespace

bool Terminal::IsAvailable() { return isatty(STDOUT_FILENO) != 0; }

Terminal::Terminal() {
  // From here on, a signal must let the destructor run.
  Interruption();
  if (termios mode = {}; tcgetattr(STDIN_FILENO, &mode) == 0) {
    saved_ = mode;
    mode.c_lflag &= ~(ICANON | ECHO);
    // Suspending would leave the shell on this screen.
    mode.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  }
  std::cout << kEnter << std::flush;
}

Terminal::~Terminal() {
  std::cout << kLeave << std::flush;
  if (saved_) tcsetattr(STDIN_FILENO, TCSAFLUSH, &*saved_);
}

void Terminal::Show(const Picture& picture) {
  winsize size = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 ||
      size.ws_col == 0) {
    size = {.ws_row = Picture::kMaxExtent, .ws_col = Picture::kMaxExtent};
  }
  // Erasing to the end of a full line would take its last character.
  const int columns = size.ws_col - 1;
  std::vector<std::string> lines = picture.Lines(UsesColour(), columns);
  if (lines.size() > size.ws_row) {
    lines.resize(size.ws_row);
    lines.back() =
        absl::StrCat("(", picture.height(), " rows are needed; q quits)")
            .substr(0, columns);
  }
  std::string screen = "\x1b[H" + absl::StrJoin(lines, "\x1b[K\n") + "\x1b[J";
  if (screen == shown_) return;
  std::cout << screen << std::flush;
  shown_ = std::move(screen);
}

std::optional<int> Terminal::ReadKey(Duration timeout) {
  // A negative descriptor is ignored, so that this only waits.
  pollfd keys = {.fd = has_keys() ? STDIN_FILENO : -1, .events = POLLIN};
  if (unread_.empty() &&
      poll(&keys, 1, static_cast<int>(ToMilliseconds(timeout))) > 0) {
    std::array<char, 256> bytes;
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count <= 0) return 'q';
    unread_.assign(bytes.data(), count);
  }
  if (unread_.empty()) return std::nullopt;
  for (const auto& [escape, key] : kEscapes) {
    if (!unread_.starts_with(escape)) continue;
    unread_.erase(0, escape.size());
    return key;
  }
  const int key = static_cast<unsigned char>(unread_[0]);
  unread_.erase(0, 1);
  return key;
}

}  // namespace botarena::client
