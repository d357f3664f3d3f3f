// Who is to play one match.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "sdk/games/players.h"
#include "server/lobby/core.h"
#include "server/lobby/session.h"
#include "server/store/builds.h"
#include "server/store/fixtures.h"
#include "server/store/uploads_in_play.h"

namespace botarena::server {

// Held by a connected bot, by one of the house's, or by an upload.
struct Chair {
  static Chair For(const Player& upload) {
    return {.recipe = upload.recipe,
            .entrant = upload.entrant,
            .tools = upload.tools};
  }

  std::shared_ptr<Session> session;
  const BuiltinBot* builtin = nullptr;
  std::shared_ptr<const work::Recipe> recipe;
  Entrant entrant;
  // What a core needs to run the upload.
  Tools tools;
  // The upload loses without playing.
  bool forfeits = false;
};

struct Table {
  const Ladder* ladder = nullptr;
  // Whose ticket gives the level and the clock. Without a connected bot, the
  // ladder does.
  std::shared_ptr<Session> host;
  // How many matches the host had begun before this one.
  int64_t host_matches_before = 0;
  // In seat order.
  std::vector<Chair> chairs;
  // Runs the uploads.
  std::shared_ptr<Core> core;
  // Set in a closing round.
  std::optional<Fixture> fixture;
  // Set if it is the trial of the upload in its first seat.
  std::optional<BuildLease> trial;

  const v1::Clock& clock() const {
    return host ? host->ticket.clock : ladder->clock;
  }

  bool HasUploads() const {
    return std::ranges::any_of(
        chairs, [](const Chair& chair) { return chair.recipe != nullptr; });
  }

  // Each once, however many chairs it holds.
  std::vector<Session*> Sessions() const {
    std::vector<Session*> sessions;
    for (const Chair& chair : chairs) {
      Session* session = chair.session.get();
      if (session && std::ranges::count(sessions, session) == 0) {
        sessions.push_back(session);
      }
    }
    return sessions;
  }
};

}  // namespace botarena::server
