// Shares a limited number of places among callers who may each want them all.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace botarena::server {

// Who asks for a place.
struct Claimant {
  // An IP address.
  std::string address;
  // 0 without an account.
  int64_t account_id = 0;
  // Names the connection, where one can carry many calls.
  std::string connection;
};

// What counts as one address: an IPv4 address, or the first 64 bits of an IPv6
// address, since a host can have any of the rest.
std::string NetworkOf(const std::string& address);

// Anyone may take a free place. When none is free, a claimant takes the oldest
// place of whoever holds the most, if that is at least two more than the
// claimant holds. Networks are compared first, then the accounts on the
// claimant's network, and then the connections of its account. Thread-safe.
class FairPlaces {
 public:
  // Held until it is destroyed or lost. It may outlive the FairPlaces.
  class Place {
   public:
    virtual ~Place() = default;

    // Whether it has gone to another claimant. Its holder should then stop.
    bool lost() const { return lost_; }

   protected:
    std::atomic<bool> lost_ = false;
  };

  // `what` is a plural for messages, such as "spectators".
  FairPlaces(int places, const std::string& what);

  absl::StatusOr<std::shared_ptr<const Place>> Take(const Claimant& claimant);

  // The error for a claimant who is refused or loses its place.
  const absl::Status& refusal() const { return refusal_; }

 private:
  class HeldPlace;
  struct Holder;
  struct Ledger;

  const int places_;
  const absl::Status refusal_;
  const std::shared_ptr<Ledger> ledger_;
};

}  // namespace botarena::server
