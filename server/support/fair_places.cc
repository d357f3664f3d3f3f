#include "server/support/fair_places.h"

#include <arpa/inet.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"

namespace botarena::server {

// A node of the tree of networks, their accounts, and their connections.
struct FairPlaces::Holder {
  using Path = std::span<const std::string>;

  void Add(Path path, int64_t serial, HeldPlace* place) {
    ++count;
    if (path.empty()) {
      places[serial] = place;
    } else {
      parts[path.front()].Add(path.subspan(1), serial, place);
    }
  }

  void Remove(Path path, int64_t serial) {
    --count;
    if (path.empty()) {
      places.erase(serial);
      return;
    }
    Holder& part = parts.at(path.front());
    part.Remove(path.subspan(1), serial);
    if (part.count == 0) parts.erase(path.front());
  }

  const Holder& LargestPart() const {
    return std::ranges::max_element(
               parts, {}, [](const auto& part) { return part.second.count; })
        ->second;
  }

  HeldPlace* OldestOfLargest() const {
    return parts.empty() ? places.begin()->second
                         : LargestPart().OldestOfLargest();
  }

  // The place that the claimant at `path` may take; null if there is none.
  HeldPlace* PlaceOwedTo(Path path) const {
    if (parts.empty()) return nullptr;
    const auto own = parts.find(path.front());
    const int held = own == parts.end() ? 0 : own->second.count;
    const Holder& largest = LargestPart();
    if (largest.count >= held + 2) return largest.OldestOfLargest();
    return held == 0 ? nullptr : own->second.PlaceOwedTo(path.subspan(1));
  }

  int count = 0;
  std::map<std::string, Holder> parts;
  // A connection's, oldest first.
  std::map<int64_t, HeldPlace*> places;
};

struct FairPlaces::Ledger {
  std::mutex mutex;
  // Both guarded by mutex.
  Holder everyone;
  int64_t places_given = 0;
};

class FairPlaces::HeldPlace final : public Place {
 public:
  // Requires the ledger's mutex.
  HeldPlace(std::shared_ptr<Ledger> ledger, std::vector<std::string> path)
      : ledger_(std::move(ledger)),
        path_(std::move(path)),
        serial_(++ledger_->places_given) {
    ledger_->everyone.Add(path_, serial_, this);
  }

  ~HeldPlace() override {
    const std::lock_guard lock(ledger_->mutex);
    Vacate();
  }

  // Requires the ledger's mutex.
  void Vacate() {
    if (!lost_.exchange(true)) ledger_->everyone.Remove(path_, serial_);
  }

 private:
  const std::shared_ptr<Ledger> ledger_;
  const std::vector<std::string> path_;
  const int64_t serial_;
};

std::string NetworkOf(const std::string& address) {
  in6_addr bytes = {};
  if (inet_pton(AF_INET6, address.c_str(), &bytes) != 1) return address;
  char text[INET6_ADDRSTRLEN];
  if (IN6_IS_ADDR_V4MAPPED(&bytes)) {
    return inet_ntop(AF_INET, &bytes.s6_addr[12], text, sizeof text);
  }
  std::ranges::fill(std::span(bytes.s6_addr).subspan(8), 0);
  return inet_ntop(AF_INET6, &bytes, text, sizeof text);
}

FairPlaces::FairPlaces(int places, const std::string& what)
    : places_(places),
      refusal_(absl::ResourceExhaustedError(
          absl::StrCat("the server has its limit of ", places, " ", what,
                       ", which it shares evenly among callers"))),
      ledger_(std::make_shared<Ledger>()) {}

absl::StatusOr<std::shared_ptr<const FairPlaces::Place>> FairPlaces::Take(
    const Claimant& claimant) {
  std::vector<std::string> path = {NetworkOf(claimant.address),
                                   absl::StrCat(claimant.account_id),
                                   claimant.connection};
  const std::lock_guard lock(ledger_->mutex);
  if (ledger_->everyone.count >= places_) {
    HeldPlace* owed = ledger_->everyone.PlaceOwedTo(path);
    if (owed == nullptr) return refusal_;
    owed->Vacate();
  }
  return std::make_shared<HeldPlace>(ledger_, std::move(path));
}

}  // namespace botarena::server
