// Cuts a stream of bytes into lines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "absl/strings/strip.h"
#include "sdk/process/descriptor.h"

namespace botarena::child {

class LineBuffer {
 public:
  // Reads from `fd` once. At the end of the stream an unfinished line counts
  // as a line.
  ReadResult Fill(int fd) {
    bytes_.erase(0, begin_);
    searched_ -= begin_;
    begin_ = 0;
    const ReadResult result = ReadSome(fd, bytes_);
    if (result == ReadResult::kEnd) FinishLine();
    return result;
  }

  void FinishLine() {
    if (size() > 0 && bytes_.back() != '\n') bytes_ += '\n';
  }

  // The next whole line, without its LF or CRLF. Valid until the buffer is
  // next used.
  std::optional<absl::string_view> Next() {
    searched_ = std::min(bytes_.find('\n', searched_), bytes_.size());
    if (searched_ == bytes_.size()) return std::nullopt;
    const absl::string_view line(&bytes_[begin_], searched_ - begin_);
    begin_ = ++searched_;
    return absl::StripSuffix(line, "\r");
  }

  // The bytes that Next has not handed out.
  absl::string_view rest() const {
    return absl::string_view(bytes_).substr(begin_);
  }
  size_t size() const { return bytes_.size() - begin_; }

 private:
  std::string bytes_;
  size_t begin_ = 0;
  // There is no line ending from `begin_` up to here.
  size_t searched_ = 0;
};

}  // namespace botarena::child
