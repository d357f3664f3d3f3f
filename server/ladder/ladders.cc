#include "server/ladder/ladders.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "sdk/base/text.h"

namespace botarena::server {
namespace {

absl::StatusOr<const Ladder*> FindAmong(const Ladders::List& ladders,
                                        absl::string_view name) {
  std::vector<std::string> names;
  for (const Ladder* ladder : ladders) {
    if (absl::EqualsIgnoreCase(ladder->name, name)) return ladder;
    names.push_back(ladder->name);
  }
  return absl::NotFoundError(UnknownName("ladder", name, names).message());
}

}  // namespace

absl::StatusOr<const Ladder*> Ladders::Find(absl::string_view name) const {
  return FindAmong(current(), name);
}

absl::StatusOr<const Ladder*> Ladders::FindReadable(
    absl::string_view name) const {
  const Lists lists = lists_.Get();
  absl::StatusOr<const Ladder*> current = FindAmong(lists.current, name);
  absl::StatusOr<const Ladder*> retired = FindAmong(lists.retired, name);
  // Two may differ only in letter case.
  return retired.ok() && (!current.ok() || (*retired)->name == name) ? retired
                                                                     : current;
}

bool Ladders::IsSealed(absl::string_view level_key) const {
  return std::ranges::any_of(current(), [&](const Ladder* ladder) {
    return ladder->fixed_level && !ladder->IsClosed() &&
           LevelKey(*ladder->fixed_level) == level_key;
  });
}

const Ladder* Ladders::Keep(Ladder ladder) {
  const std::lock_guard lock(mutex_);
  return &kept_.emplace_back(std::move(ladder));
}

void Ladders::SetLists(const List& current, const List& retired) {
  const List before = this->current();
  lists_.Set({current, retired});
  for (const Ladder* ladder : before) {
    if (std::ranges::count(current, ladder) == 0)
      ladder->terms->Update(
          [](LadderTerms& terms) { terms.is_superseded = true; });
  }
}

}  // namespace botarena::server
