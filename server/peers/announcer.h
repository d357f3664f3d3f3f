// Writes what other servers need to know of the matches that run on this one.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "botarena/work/peers.pb.h"
#include "server/spectate/broadcast.h"

namespace botarena::server {

// An announcer is an ordinary spectator, so no match waits for it. Not
// thread-safe.
class Announcer {
 public:
  explicit Announcer(Broadcast& broadcast) : broadcast_(broadcast) {}

  // Feeds the sender the matches that it wants, and no others.
  void UpdateFeeds(const work::Bulletin& bulletin);
  void StopFeeding(const std::string& reader);

  // Adds what has happened since the last bulletin or, to a complete one, all
  // that is running.
  void Fill(work::Bulletin& bulletin);

  // Forgets what was announced, for when earlier bulletins may have been lost.
  void Reset();

 private:
  struct Announced {
    std::shared_ptr<const Channel> channel;
    // By the id of the server that reads it.
    std::map<std::string, std::shared_ptr<Spectator>> feeds;
  };

  static void AddViews(Announced& match, size_t& bytes,
                       work::Bulletin& bulletin);

  Broadcast& broadcast_;
  int64_t bookmark_ = 0;
  // By match id.
  std::map<std::string, Announced> announced_;
};

}  // namespace botarena::server
