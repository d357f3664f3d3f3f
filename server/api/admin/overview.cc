#include "server/api/admin/overview.h"

#include <algorithm>
#include <map>

#include "sdk/base/status.h"
#include "server/scheduling/closing_round.h"
#include "server/store/leases.h"

namespace botarena::server {
namespace {

constexpr int kMostJobs = 1000;

}  // namespace

absl::StatusOr<v1::Overview> ReadOverview(Sql& sql, const Backlog& backlog) {
  v1::Overview overview;
  ARENA_ASSIGN_OR_RETURN(const auto servers, ReadCores(sql));
  overview.set_servers(static_cast<int>(servers.size()));
  std::map<std::string, int> cores;
  for (const std::vector<std::string>& names : servers) {
    for (const std::string& name : names) ++cores[name];
  }
  for (const auto& [name, count] : cores) {
    v1::Overview::Worker& worker = *overview.add_workers();
    worker.set_name(name);
    worker.set_cores(count);
  }

  ARENA_ASSIGN_OR_RETURN(const Toolboxes toolboxes, ReadToolboxes(sql));
  std::vector<v1::Overview::Job> jobs;
  const auto add = [&jobs](const std::string& ladder, const std::string& what,
                           int left, const std::string& stuck) {
    v1::Overview::Job& job = jobs.emplace_back();
    job.set_ladder(ladder);
    job.set_what(what);
    job.set_left(left);
    job.set_stuck(stuck);
  };
  for (const RoundWork& round : backlog.rounds)
    add(round.ladder->name, round.name, round.left, round.stuck);
  for (const LadderWork& ladder : backlog.ladders) {
    if (ladder.matches_wanted > 0)
      add(ladder.ladder->name, "ranked matches", ladder.matches_wanted,
          WhyNoWorker(toolboxes, {}));
  }
  for (const PendingBuild& build : backlog.builds) {
    add(build.ladder,
        (build.on_trial ? "the trial of " : "the build of ") + build.bot, 1,
        WhyBuildIsStuck(toolboxes, build.tools, build.failures, build.trouble));
  }
  std::ranges::stable_partition(
      jobs, [](const v1::Overview::Job& job) { return !job.stuck().empty(); });
  overview.mutable_jobs()->Add(
      jobs.begin(),
      jobs.begin() + std::min<int64_t>(std::ssize(jobs), kMostJobs));
  return overview;
}

}  // namespace botarena::server
