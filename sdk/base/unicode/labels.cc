#include "sdk/base/unicode/labels.h"

#include <utf8proc.h>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "sdk/base/text.h"

namespace botarena {

std::string FoldLabel(absl::string_view label) {
  std::string text = RepairUtf8(label);
  absl::RemoveExtraAsciiWhitespace(&text);
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   std::ssize(text), &folded,
                   static_cast<utf8proc_option_t>(
                       UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
  if (size >= 0) text.assign(folded, folded + size);
  std::free(folded);
  return text;
}

}  // namespace botarena
