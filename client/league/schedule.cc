#include "client/league/schedule.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/league/ratings.h"
#include "sdk/stats/league_pairing.h"
#include "sdk/stats/seating.h"

namespace botarena::client {
namespace {

class OpenSchedule final : public Schedule {
 public:
  OpenSchedule(const League& league, bool has_house)
      : league_(league),
        has_house_(has_house),
        pairing_(static_cast<int>(league.bots().size())),
        random_(std::ssize(league.results())) {
    for (const LeagueResult& result : league.results()) Count(result);
  }

  LeagueResult Next() override {
    const std::vector<LeagueBot>& bots = league_.bots();
    const int seats = league_.terms().seats;
    std::vector<int64_t> ids;
    for (const int index :
         pairing_.ChooseTable(std::min<int>(seats, std::ssize(bots)), random_))
      ids.push_back(bots[index].id);
    while (std::ssize(ids) < seats)
      ids.push_back(has_house_
                        ? kHouse
                        : bots[(next_level_ + ids.size()) % bots.size()].id);
    LeagueResult next = {.level = next_level_++};
    for (const int index : balancer_.Assign(ids, random_))
      next.bots.push_back(static_cast<int>(ids[index]));
    return next;
  }

  void Add(const LeagueResult& result) override { Count(result); }

 private:
  void Count(const LeagueResult& result) {
    next_level_ = std::max(next_level_, result.level + 1);
    for (const PairTotal& pair : PairsOf(league_.bots(), result)) {
      if (std::max(pair.first, pair.second) < std::ssize(league_.bots()))
        pairing_.Add(pair);
    }
  }

  const League& league_;
  bool has_house_;
  LeaguePairing pairing_;
  SeatBalancer balancer_;
  Random random_;
  int64_t next_level_ = 0;
};

class GauntletSchedule final : public Schedule {
 public:
  GauntletSchedule(const League& league, std::vector<int> challengers,
                   std::vector<int> opponents)
      : seats_(league.terms().seats),
        challengers_(std::move(challengers)),
        opponents_(std::move(opponents)) {
    std::ranges::sort(opponents_);
    for (const LeagueResult& result : league.results())
      played_.insert(result.gauntlet);
  }

  LeagueResult Next() override {
    for (const int id : challengers_) {
      while (played_.contains(NameOf(id, steps_[id]))) ++steps_[id];
    }
    const int id = std::ranges::min(challengers_, {},
                                    [this](int it) { return steps_[it]; });
    const int64_t step = steps_[id]++;
    LeagueResult next = {
        .level = step / seats_, .bots = {id}, .gauntlet = NameOf(id, step)};
    for (int other = 1; other < seats_; ++other)
      next.bots.push_back(opponents_[(next.level + other) % opponents_.size()]);
    RotateSeats(next.bots, step);
    return next;
  }

 private:
  std::string NameOf(int challenger, int64_t step) const {
    return absl::StrCat(challenger, "/", absl::StrJoin(opponents_, ","), "/",
                        step);
  }

  int seats_;
  std::vector<int> challengers_;
  std::vector<int> opponents_;
  std::set<std::string> played_;
  // By challenger.
  std::map<int, int64_t> steps_;
};

}  // namespace

std::unique_ptr<Schedule> OpenPlay(const League& league, bool has_house) {
  return std::make_unique<OpenSchedule>(league, has_house);
}

std::unique_ptr<Schedule> Gauntlet(const League& league,
                                   std::vector<int> challengers,
                                   std::vector<int> opponents) {
  return std::make_unique<GauntletSchedule>(league, std::move(challengers),
                                            std::move(opponents));
}

}  // namespace botarena::client
