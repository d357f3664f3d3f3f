// A text protocol: a translator between messages and lines, without I/O.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "botarena/v1/envelope.pb.h"

namespace botarena {

// One program's conversation over one match. For each frame the runner calls
// OnFrame, then OnLine with each line that the program prints, until one of
// them gives a move.
class LineProtocol {
 public:
  struct Reaction {
    // Text for the program's standard input, with its line endings.
    std::string say;
    // The answer to the current frame, which may be a resignation.
    std::optional<v1::Move> move;
    // Once it has read `say`, the program finds the end of its input.
    bool ends_input = false;
  };

  virtual ~LineProtocol() = default;

  virtual Reaction OnFrame(const v1::Frame& frame) = 0;
  // `line` comes without its LF or CRLF, and need not be UTF-8.
  virtual Reaction OnLine(absl::string_view line) = 0;
  // The move of a program that has exited with status 0. With none, it has
  // crashed.
  virtual std::optional<v1::Move> OnExit() { return std::nullopt; }
  // The move of a program that makes none in time. With none, it has timed out.
  virtual std::optional<v1::Move> OnSilence() { return std::nullopt; }
  // What the program has drawn since the last call, as lines for its log.
  virtual std::string TakeDrawings() { return ""; }
  // Whether `output`, printed after a whole answer, will be misread as the
  // next.
  virtual bool IsSurplus(absl::string_view output) const {
    return !output.empty();
  }
};

// The protocol that every game has.
inline constexpr char kJsonProtocol[] = "json";

// The default protocol of own games, and their field in each envelope.
inline constexpr char kTextProtocol[] = "text";

// A game's established protocol. It has no handshake.
struct TextProtocol {
  // As in `--bot NAME:COMMAND`.
  std::string name;
  // Fails if the protocol cannot play a match with the start's options.
  std::function<absl::StatusOr<std::unique_ptr<LineProtocol>>(const v1::Start&)>
      open;
  // The default ladder whose options its programs expect. It may be empty.
  std::string ladder;
};

}  // namespace botarena
