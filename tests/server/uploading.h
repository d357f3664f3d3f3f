// Takes an upload through its build and its trial without a worker.
#pragma once

#include <string>

#include "server/store/builds.h"
#include "tests/support/fixtures.h"

namespace botarena::server {

inline void BuildAtOnce(Sql& sql, const std::string& id, bool succeeds = true) {
  const BuildLease lease = {"server", id};
  test::Must(LeaseBuild(sql, lease));
  work::Report::Built built;
  built.set_succeeded(succeeds);
  built.set_log("it's \u00e9 " + id);
  built.set_artifact("\xff" + id);
  test::Must(FinishBuild(sql, lease, built));
}

inline void ActivateAtOnce(Sql& sql, const std::string& id) {
  BuildAtOnce(sql, id);
  const BuildLease lease = {"server", id};
  test::Must(LeaseTrial(sql, lease));
  v1::Match trial;
  trial.add_seats()->set_outcome(v1::OUTCOME_FINISHED);
  test::Must(FinishTrial(sql, lease, trial, {}));
}

}  // namespace botarena::server
