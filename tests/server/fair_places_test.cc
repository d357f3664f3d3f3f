#include "server/support/fair_places.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "sdk/base/random.h"
#include "tests/support/fixtures.h"

namespace botarena::server {
namespace {

class SharingPlaces : public ::testing::Test {
 protected:
  static constexpr int kPlaces = 12;

  // Asks for every place, under `name`.
  void AskForAll(const std::string& name, const Claimant& claimant) {
    for (int i = 0; i < kPlaces; ++i) Ask(name, claimant);
  }

  void Ask(const std::string& name, const Claimant& claimant) {
    if (auto place = places_.Take(claimant); place.ok()) {
      taken_[name].push_back(*place);
    }
  }

  int64_t HeldBy(const std::string& name) {
    return std::ranges::count_if(
        taken_[name], [](const auto& place) { return !place->lost(); });
  }

  FairPlaces places_{kPlaces, "seats"};
  std::map<std::string, std::vector<std::shared_ptr<const FairPlaces::Place>>>
      taken_;
};

TEST_F(SharingPlaces, OneCallerHasAllUntilOthersComeAndThenLosesTheOldest) {
  AskForAll("first", {"192.0.2.1"});
  EXPECT_EQ(HeldBy("first"), 12);
  EXPECT_THAT(test::ErrorOf(places_.Take({"192.0.2.1"})),
              ::testing::HasSubstr("limit of 12 seats"));
  Ask("second", {"192.0.2.2"});
  EXPECT_TRUE(taken_["first"].front()->lost());
  EXPECT_EQ(HeldBy("first"), 11);
  taken_.erase("second");
  AskForAll("first", {"192.0.2.1"});
  EXPECT_EQ(HeldBy("first"), 12);
}

TEST_F(SharingPlaces,
       ManyAccountsConnectionsOrAddressesOfOneNetworkGainNothing) {
  AskForAll("modest", {"192.0.2.1"});
  for (int i = 1; i < 50; ++i) {
    AskForAll("greedy", {absl::StrCat("2001:db8::", i), i, absl::StrCat(i)});
  }
  AskForAll("modest", {"::ffff:192.0.2.1"});
  EXPECT_EQ(HeldBy("modest"), 6);
  EXPECT_EQ(HeldBy("greedy"), 6);
}

TEST_F(SharingPlaces, ThoseBehindOneAddressShareByAccountAndThenByConnection) {
  AskForAll("one", {"192.0.2.1", 0, "one"});
  AskForAll("two", {"192.0.2.1", 0, "two"});
  AskForAll("member", {"192.0.2.1", 7, "three"});
  EXPECT_EQ(HeldBy("one"), 3);
  EXPECT_EQ(HeldBy("two"), 3);
  EXPECT_EQ(HeldBy("member"), 6);
}

TEST_F(SharingPlaces, WhateverCameBeforeThoseWhoKeepAskingEndEven) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    for (int i = 0; i < 40; ++i) {
      const std::string address =
          absl::StrCat("192.0.2.", random.Between(1, 3));
      Ask(address,
          {address, random.Between(0, 2), absl::StrCat(random.Between(0, 2))});
      if (random.Between(0, 9) == 0) taken_.erase(address);
    }
    const std::string all[] = {"192.0.2.1", "192.0.2.2", "192.0.2.3"};
    for (const std::string& address : all) AskForAll(address, {address});
    for (const std::string& address : all) ASSERT_EQ(HeldBy(address), 4);
  }
}

}  // namespace
}  // namespace botarena::server
