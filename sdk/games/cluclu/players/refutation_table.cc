#include "sdk/games/cluclu/players/refutation_table.h"

#include <algorithm>

namespace botarena::cluclu {

RefutationTable::Task RefutationTable::TaskOf(const Position& position,
                                              Goal goal) {
  const Position seen = goal.even_split ? position : position.WithoutLead();
  return {{seen.Canonical(), goal.even_split}, goal.ticks};
}

bool RefutationTable::IsRefuted(const Position& position, Goal goal) const {
  const std::lock_guard lock(mutex_);
  const auto is_known = [&](bool even_split) {
    const auto [key, ticks] = TaskOf(position, {goal.ticks, even_split});
    const auto entry = refuted_.find(key);
    return entry != refuted_.end() && entry->second >= ticks;
  };
  return is_known(false) || (goal.even_split && is_known(true));
}

void RefutationTable::Refute(const Position& position, Goal goal) {
  const std::lock_guard lock(mutex_);
  if (refuted_.size() >= max_refuted_) refuted_.clear();
  int& ticks = refuted_[TaskOf(position, goal).first];
  ticks = std::max(ticks, goal.ticks);
}

bool RefutationTable::IsBusy(const Position& position, Goal goal) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::count(busy_, TaskOf(position, goal)) > 0;
}

void RefutationTable::Enter(const Position& position, Goal goal) {
  const std::lock_guard lock(mutex_);
  busy_.push_back(TaskOf(position, goal));
}

void RefutationTable::Leave(const Position& position, Goal goal) {
  const std::lock_guard lock(mutex_);
  busy_.erase(std::ranges::find(busy_, TaskOf(position, goal)));
}

}  // namespace botarena::cluclu
