// Who is to play one match.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "server/engine/seat.h"
#include "server/engine/session.h"
#include "server/engine/worker_handle.h"
#include "server/store/builds.h"
#include "server/store/fixtures.h"

namespace botarena::server {

struct Table {
  const Ladder* ladder = nullptr;
  // The session whose Join gives the level and the clock. Without a connected
  // bot, the ladder does.
  std::shared_ptr<Session> lead;
  // How many matches the lead had begun before this one.
  int64_t lead_matches_before = 0;
  std::vector<std::shared_ptr<Seat>> seats;
  // Runs the uploads.
  std::shared_ptr<WorkerHandle> worker;
  // Set if it was planned in the database.
  std::optional<Fixture> fixture;
  // Set if it is the trial of the upload in its first seat.
  std::optional<BuildLease> trial;

  const v1::Clock& clock() const {
    return lead ? lead->admitted.clock : ladder->clock;
  }

  // Of a table without a lead.
  bool IsUnranked() const { return trial || (fixture && fixture->slot); }
  bool NeedsWorker() const { return std::ranges::any_of(seats, &Seat::tools); }

  // Whether the seat's bot loses without playing.
  bool Forfeits(const Seat& seat) const {
    return fixture && std::ranges::count(fixture->forfeited_ids,
                                         seat.entrant().version_id) > 0;
  }

  // Each once, however many seats it holds.
  std::vector<Session*> Sessions() const {
    std::vector<Session*> sessions;
    for (const auto& seat : seats) {
      Session* session = seat->session();
      if (session && std::ranges::count(sessions, session) == 0)
        sessions.push_back(session);
    }
    return sessions;
  }
};

}  // namespace botarena::server
