// Lets the running matches of all servers on a database be watched through
// each.
#pragma once

#include <map>
#include <string>
#include <thread>
#include <vector>

#include "server/config/config.h"
#include "server/peers/announcer.h"
#include "server/peers/mirrors.h"
#include "server/store/bus.h"
#include "server/store/store.h"
#include "server/support/secrets.h"

namespace botarena::server {

// On a thread of its own, it trades bulletins with the other servers through
// PostgreSQL. So they need not know or reach each other. Views travel only for
// matches that have a spectator on another server.
class Peers {
 public:
  Peers(const Config& config, Store& store, Broadcast& broadcast,
        std::string arena_id);

 private:
  void Run(const std::stop_token& stop);
  // Returns when the connection is lost, or after a last bulletin.
  absl::Status ExchangeBulletins(const std::stop_token& stop);
  absl::Status ReceiveBulletins(Bus& bus, work::Bulletin& answer);
  absl::Status SendBulletin(Bus& bus, work::Bulletin& bulletin);

  const Config& config_;
  const std::string topic_;
  const std::string id_ = NewId();

  // Used on its thread only.
  Announcer announcer_;
  Mirrors mirrors_;
  // By server id.
  std::map<std::string, Instant> last_heard_;
  Instant last_sent_;
  std::vector<std::string> wanted_;

  std::jthread thread_;
};

}  // namespace botarena::server
