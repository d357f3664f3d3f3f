// Reading text that people wrote, and showing it safely.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace botarena {

// The largest level or move file.
inline constexpr size_t kMaxFileBytes = 1 << 20;

// `text` without the byte-order mark that some editors put first.
absl::string_view WithoutBom(absl::string_view text);

// Splits a UTF-8 file at LF, CRLF or CR, without its byte-order mark. Line n
// is at index n - 1, and a final line ending starts no further line. Refuses
// other encodings, and files over kMaxFileBytes.
absl::StatusOr<std::vector<std::string>> SplitLines(absl::string_view file);

// `text` with U+FFFD for whatever is not UTF-8.
std::string RepairUtf8(absl::string_view text);
// The code points of the repaired text.
std::u32string DecodeUtf8(absl::string_view text);
std::string EncodeUtf8(char32_t code_point);

// Names a character in a message: "'x'", "a tab" or "U+00A0".
std::string DescribeCharacter(char32_t code_point);

// Someone else's text as one line of valid UTF-8 that cannot steer a terminal:
// control characters become U+FFFD. Past `max_characters` it ends in "...".
std::string Printable(absl::string_view text, size_t max_characters = 300);

// Printable and short, in double quotes.
std::string Quoted(absl::string_view text);

// "3" or "0.25": the shortest text that reads back as `number`.
std::string FormatNumber(double number);

// Whether `name` is 1 to kLongestName ASCII letters, digits, '.', '_' and '-',
// starting with a letter or digit. `kind` is what it names, such as "bot".
inline constexpr size_t kLongestName = 40;
absl::Status CheckName(absl::string_view kind, absl::string_view name);

// "1 frame", "2 frames".
std::string Counted(long long count, absl::string_view noun);

// The error for a `kind` of thing called `name` that is none of `valid`.
absl::Status UnknownName(absl::string_view kind, absl::string_view name,
                         const std::vector<std::string>& valid);

}  // namespace botarena
