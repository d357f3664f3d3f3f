// What a Watch call does, apart from any transport.
#pragma once

#include <memory>

#include "server/api/api.h"
#include "server/api/message_source.h"
#include "server/support/fair_places.h"
#include "server/support/pool.h"

namespace botarena::server {

// Refuses those who have no account while the ladder's level is sealed.
absl::Status CheckMayFollow(const Ladder& ladder, int64_t account_id);

// Thread-safe. It must outlive its calls.
class WatchCalls {
 public:
  WatchCalls(const Config& config, Store& store, Broadcast& broadcast,
             Api& api);

  // Does not wait. The claimant's account is found from the caller's token.
  std::unique_ptr<MessageSource> Open(Caller caller, Claimant claimant,
                                      v1::WatchRequest request);

 private:
  class WatchCall;
  class WatchCallHandle;

  const Config& config_;
  Store& store_;
  Broadcast& broadcast_;
  Api& api_;
  FairPlaces places_;
  // These wait for the database.
  Pool admissions_{4};
  // These replay records, a message at a time, so a short one is soon done.
  Pool replays_{2, Pool::Priority::kBackground};
};

}  // namespace botarena::server
