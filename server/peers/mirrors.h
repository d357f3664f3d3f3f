// Lists other servers' running matches in this server's Broadcast, where they
// are watched like its own.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "botarena/work/peers.pb.h"
#include "server/spectate/broadcast.h"
#include "server/store/sql.h"

namespace botarena::server {

// Not thread-safe.
class Mirrors {
 public:
  Mirrors(Broadcast& broadcast, Sql& sql) : broadcast_(broadcast), sql_(sql) {}

  // `own_id` picks out this server's feeds.
  void Apply(const work::Bulletin& bulletin, const std::string& own_id);

  // Ends the matches of `server` but for those `kept`, each with its stored
  // result, or else as void.
  void Abandon(const std::string& server,
               const std::set<std::string>& kept = {});

  // Shows new spectators the newest view. Returns the matches that have
  // spectators.
  std::vector<std::string> UpdateSpectators();

 private:
  struct Mirror {
    std::string server;
    std::shared_ptr<Channel> channel;
    // Empty while nobody watches.
    std::optional<v1::View> newest;
  };

  v1::Match ResultOfAbandoned(const v1::Match& listed);

  Broadcast& broadcast_;
  Sql& sql_;
  // By match id.
  std::map<std::string, Mirror> mirrors_;
};

}  // namespace botarena::server
