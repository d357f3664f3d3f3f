// Who is to play one match.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "sdk/games/players.h"
#include "server/lobby/session.h"

namespace botarena::server {

// Held by a connected bot or by one of the house's.
struct Chair {
  std::shared_ptr<Session> session;
  const BuiltinBot* builtin = nullptr;
  Entrant entrant;
};

struct Table {
  // Whose ticket gives the level and the clock.
  std::shared_ptr<Session> host;
  // How many matches the host had begun before this one.
  int64_t host_matches_before = 0;
  // In seat order.
  std::vector<Chair> chairs;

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
