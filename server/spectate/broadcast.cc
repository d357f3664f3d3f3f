#include "server/spectate/broadcast.h"

#include <utility>

#include "server/ladder/ladder.h"

namespace botarena::server {

v1::WatchResponse Spectator::Take() {
  v1::WatchResponse response;
  std::vector<std::shared_ptr<const v1::View>> views;
  {
    const std::lock_guard lock(mutex_);
    if (began_) *response.mutable_began() = *std::exchange(began_, {});
    for (ViewBudget budget; !views_.empty() && !budget.is_spent();) {
      budget.Add(*views_.front());
      views.push_back(std::move(views_.front()));
      views_.pop_front();
    }
    if (views_.empty() && ended_) *response.mutable_ended() = *ended_;
  }
  for (const auto& view : views) *response.add_views() = *view;
  return response;
}

void Channel::Publish(v1::View view, bool is_new) {
  const auto shared = std::make_shared<const v1::View>(std::move(view));
  const std::lock_guard lock(mutex_);
  std::erase_if(spectators_, [&](const std::weak_ptr<Spectator>& weak) {
    const std::shared_ptr<Spectator> spectator = weak.lock();
    if (spectator == nullptr) return true;
    const std::lock_guard queue_lock(spectator->mutex_);
    if (std::exchange(spectator->has_seen_a_view_, true) && !is_new) {
      return false;
    }
    if (spectator->views_.size() >= Spectator::kMostQueued) {
      spectator->views_.clear();
    }
    spectator->views_.push_back(shared);
    return false;
  });
  watched_ = !spectators_.empty();
  newcomer_ = false;
}

void Channel::Add(const std::shared_ptr<Spectator>& spectator) {
  const std::scoped_lock lock(mutex_, spectator->mutex_);
  spectator->began_ = listing_.match;
  spectators_.push_back(spectator);
  watched_ = true;
  newcomer_ = true;
}

void Channel::End(const v1::Match& result) {
  result_ = result;
  ended_ = true;
  const std::lock_guard lock(mutex_);
  for (const std::weak_ptr<Spectator>& weak : spectators_) {
    if (const std::shared_ptr<Spectator> spectator = weak.lock()) {
      const std::lock_guard queue_lock(spectator->mutex_);
      spectator->ended_ = result;
    }
  }
}

std::shared_ptr<Channel> Broadcast::Open(Channel::Listing listing) {
  auto channel = std::make_shared<Channel>(std::move(listing));
  const std::lock_guard lock(mutex_);
  channels_[++opened_] = channel;
  numbers_[channel->listing_.match.id()] = opened_;
  std::erase_if(followers_, [&](const Follower& follower) {
    if (!MatchesFollower(*channel, follower)) return false;
    if (const auto spectator = follower.spectator.lock())
      channel->Add(spectator);
    return true;
  });
  return channel;
}

void Broadcast::Close(const v1::Match& result) {
  const std::lock_guard lock(mutex_);
  const int64_t number = numbers_.extract(result.id()).mapped();
  channels_.extract(number).mapped()->End(result);
}

absl::StatusOr<std::shared_ptr<Spectator>> Broadcast::Watch(
    const std::string& match_id, int64_t account_id) {
  const std::lock_guard lock(mutex_);
  const auto number = numbers_.find(match_id);
  if (number == numbers_.end()) return nullptr;
  Channel& channel = *channels_[number->second];
  if (!channel.listing_.IsShownTo(account_id)) return SealedError();
  auto spectator = std::make_shared<Spectator>();
  channel.Add(spectator);
  return spectator;
}

std::shared_ptr<Spectator> Broadcast::Follow(const std::string& ladder,
                                             int64_t account_id) {
  auto spectator = std::make_shared<Spectator>();
  Follower follower = {ladder, account_id, spectator};
  const std::lock_guard lock(mutex_);
  for (const auto& [number, channel] : channels_) {
    if (MatchesFollower(*channel, follower)) {
      channel->Add(spectator);
      return spectator;
    }
  }
  std::erase_if(followers_,
                [](const Follower& old) { return old.spectator.expired(); });
  followers_.push_back(std::move(follower));
  return spectator;
}

std::optional<Channel::Listing> Broadcast::Find(
    const std::string& match_id) const {
  const std::lock_guard lock(mutex_);
  const auto number = numbers_.find(match_id);
  if (number == numbers_.end()) return std::nullopt;
  return channels_.at(number->second)->listing_;
}

std::vector<v1::Match> Broadcast::ListRunning(bool only_here) const {
  std::vector<v1::Match> matches;
  for (int64_t start = 0; const auto& channel : ListNew(start)) {
    if (only_here && channel->listing_.elsewhere) continue;
    const v1::Match& match = channel->listing_.match;
    if (match.round() != 0) matches.push_back(match);
  }
  return matches;
}

std::vector<std::shared_ptr<const Channel>> Broadcast::ListNew(
    int64_t& bookmark) const {
  std::vector<std::shared_ptr<const Channel>> channels;
  const std::lock_guard lock(mutex_);
  for (const auto& [number, channel] : channels_) {
    if (number <= bookmark) break;
    channels.push_back(channel);
  }
  bookmark = opened_;
  return channels;
}

bool Broadcast::MatchesFollower(const Channel& channel,
                                const Follower& follower) {
  const v1::Match& match = channel.listing_.match;
  return match.round() != 0 && match.ladder() == follower.ladder &&
         channel.listing_.IsShownTo(follower.account_id);
}

}  // namespace botarena::server
