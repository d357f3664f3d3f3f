#include "server/scheduling/matchmaker.h"

#include "tests/server/engine_fixture.h"

namespace botarena::server {
namespace {

TEST_F(EngineTest, TheMatchmakerForgetsVersionsThatHaveLeft) {
  Start();
  const Config& config = services_->config;
  Matchmaker matchmaker(*Must(config.ladders->Find("meanmax")), config,
                        services_->ratings);
  const Entrant one = {.account_id = 1, .version_id = 101};
  const Entrant other = {.account_id = 2, .version_id = 102};
  const auto may_meet_at = [&](Instant now) {
    matchmaker.ForgetAbsentVersions(now);
    return matchmaker.Choose({{&one}, {&other}}, 2).size() == 2;
  };
  const Instant last = Instant() + std::chrono::hours(5);
  for (int match = 0; match < 10; ++match)
    matchmaker.AssignSeats({one, other}, last);
  EXPECT_FALSE(may_meet_at(last + Matchmaker::kMemoryOfVersions / 2));
  EXPECT_TRUE(may_meet_at(last + Matchmaker::kMemoryOfVersions));
}

}  // namespace
}  // namespace botarena::server
