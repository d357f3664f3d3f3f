#include "server/peers/peers.h"

#include <utility>

#include "sdk/base/status.h"
#include "server/support/log.h"

namespace botarena::server {
namespace {

constexpr auto kBulletinInterval = std::chrono::milliseconds(25);
constexpr auto kBusRetryPause = std::chrono::milliseconds(250);

}  // namespace

Peers::Peers(const Config& config, Store& store, Broadcast& broadcast,
             std::string arena_id)
    : config_(config),
      topic_(std::move(arena_id)),
      announcer_(broadcast),
      mirrors_(broadcast, store),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

void Peers::Run(const std::stop_token& stop) {
  absl::Status last_failure;
  while (!stop.stop_requested()) {
    const absl::Status status = ExchangeBulletins(stop);
    // The store reports an outage itself.
    if (status != std::exchange(last_failure, status) &&
        !absl::IsUnavailable(status)) {
      LogIfFailed("sharing running matches with other servers", status);
    }
    if (!status.ok()) std::this_thread::sleep_for(kBusRetryPause);
  }
}

absl::Status Peers::ExchangeBulletins(const std::stop_token& stop) {
  ARENA_ASSIGN_OR_RETURN(Bus bus, Bus::Open(config_.db, topic_));
  // No server's silence counts while this one was disconnected.
  for (auto& [server, time] : last_heard_) time = SteadyNow();
  announcer_.Reset();
  work::Bulletin bulletin;
  bulletin.set_asks(true);
  bulletin.set_complete(true);
  while (true) {
    const bool is_last = stop.stop_requested();
    ARENA_RETURN_IF_ERROR(ReceiveBulletins(bus, bulletin));
    ARENA_RETURN_IF_ERROR(SendBulletin(bus, bulletin));
    if (is_last) return absl::OkStatus();
    bulletin = {};
    std::this_thread::sleep_for(kBulletinInterval);
  }
}

absl::Status Peers::ReceiveBulletins(Bus& bus, work::Bulletin& answer) {
  const Instant now = SteadyNow();
  ARENA_ASSIGN_OR_RETURN(const auto messages, bus.Receive());
  for (const std::string& message : messages) {
    work::Bulletin received;
    if (!received.ParseFromString(message)) {
      return absl::DataLossError("another server's bulletin cannot be read");
    }
    const bool is_new =
        last_heard_.insert_or_assign(received.sender(), now).second;
    if (is_new && !received.complete()) answer.set_asks(true);
    if (is_new || received.asks()) answer.set_complete(true);
    mirrors_.Apply(received, id_);
    announcer_.UpdateFeeds(received);
  }
  std::erase_if(last_heard_, [&](const auto& entry) {
    const auto& [server, time] = entry;
    if (now - time <= config_.lease) return false;
    mirrors_.Abandon(server);
    announcer_.StopFeeding(server);
    return true;
  });
  return absl::OkStatus();
}

absl::Status Peers::SendBulletin(Bus& bus, work::Bulletin& bulletin) {
  if (last_heard_.empty() && !bulletin.complete()) {
    announcer_.Reset();
  } else {
    announcer_.Fill(bulletin);
  }
  std::vector<std::string> wanted = mirrors_.UpdateSpectators();
  const bool has_changed = bulletin.ByteSizeLong() > 0 || wanted != wanted_;
  if (!has_changed && SteadyNow() - last_sent_ < config_.lease / 4) {
    return absl::OkStatus();
  }
  wanted_ = std::move(wanted);
  last_sent_ = SteadyNow();
  bulletin.set_sender(id_);
  bulletin.mutable_wanted()->Assign(wanted_.begin(), wanted_.end());
  return bus.Send(bulletin.SerializeAsString());
}

}  // namespace botarena::server
