#include "client/admin/times.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {

// Abseil reads every unit but days.
absl::StatusOr<absl::Duration> ParseSpan(const char* flag,
                                         const std::string& written) {
  std::string text = absl::AsciiStrToLower(written);
  const bool in_days = text.ends_with('d');
  if (in_days) text.back() = 'h';
  absl::Duration age;
  const bool has_one_unit =
      text.find_first_not_of("0123456789.") >= text.size() - 1;
  // Whoever writes 6M means months, and must not lose all but six minutes.
  if (!has_one_unit || written.ends_with('M') ||
      !absl::ParseDuration(text, &age)) {
    return Invalid(flag, " takes a time such as 30d, 12h, 45m or 0, not ",
                   Quoted(written));
  }
  return in_days ? 24 * age : age;
}

absl::StatusOr<absl::Time> ParseMoment(const char* flag,
                                       const std::string& written) {
  std::string text = absl::StrReplaceAll(absl::AsciiStrToUpper(written),
                                         {{"UTC", "Z"}, {"T", " "}});
  absl::RemoveExtraAsciiWhitespace(&text);
  if (text.find(':') == text.npos) text += " 23:59:59";
  for (const char* format : {"%E4Y-%m-%d %H:%M:%E*S", "%E4Y-%m-%d %H:%M"}) {
    for (const char* zone : {"", " %Ez"}) {
      absl::Time time;
      if (absl::ParseTime(absl::StrCat(format, zone), text,
                          absl::LocalTimeZone(), &time, nullptr))
        return time;
    }
  }
  return Invalid(flag,
                 " takes a time such as 2030-06-01 18:00, in this machine's "
                 "zone or with one such as Z or +02:00, not ",
                 Quoted(written));
}

}  // namespace botarena::client
