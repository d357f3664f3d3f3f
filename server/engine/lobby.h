// Decides who plays next, and with whom.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "server/engine/ranked_lobby.h"

namespace botarena::server {

// Used on the engine's thread only.
class Lobby {
 public:
  Lobby(const Config& config, const House& house, const Ratings& ratings,
        const Scorekeeper& scorekeeper)
      : config_(config),
        house_(house),
        ratings_(ratings),
        scorekeeper_(scorekeeper) {}

  // The session stays until it wants no more matches.
  void Add(const std::shared_ptr<Session>& session);

  // The uploads that connected bots, and other uploads, may meet.
  void SetUploads(const std::shared_ptr<const Backlog>& backlog);
  // A table for the match of an upload with that `ordinal`, from 1. Empty if it
  // must wait for rivals.
  std::optional<Table> TableFor(const Ladder& ladder, const UploadedBot& upload,
                                int ordinal, Instant now);

  // Calls `begin` with the tables whose matches should begin now. Each is
  // already counted in its sessions.
  void Arrange(Instant now, Vacancies vacancies,
               const std::function<void(Table)>& begin);

  // The same for one session alone, if it needs nobody else. This is cheap, and
  // saves it waiting for the next Arrange. While other sessions wait for room,
  // it leaves the last kMostParallel places for Arrange to share out.
  void ArrangeFor(const std::shared_ptr<Session>& session, int room,
                  const std::function<void(Table)>& begin);

 private:
  using Sessions = std::vector<std::shared_ptr<Session>>;

  RankedLobby& RankedLobbyOf(const Ladder& ladder);
  bool CanPlayAlone(const Session& session) const;
  void NoteWhoWaits(int room);
  // The lead, its chosen opponents, `guests`, and the house in what is left.
  Table MakeTable(const std::shared_ptr<Session>& lead,
                  const Sessions& guests) const;
  // Empty unless the room's first arrival has enough free guests.
  std::optional<Table> FillRoom(const Sessions& room) const;

  const Config& config_;
  const House& house_;
  const Ratings& ratings_;
  const Scorekeeper& scorekeeper_;
  // Those that need no other connected bot, taking turns.
  std::deque<std::shared_ptr<Session>> alone_;
  // All the rest, who are also in a room or in a ranked lobby.
  Sessions with_others_;
  // Those for whom the last Arrange had no room.
  Sessions waiting_;
  std::map<std::pair<const Ladder*, std::string>, Sessions> rooms_;
  std::map<const Ladder*, RankedLobby> ranked_lobbies_;
};

}  // namespace botarena::server
