#include "client/viewer/live_match.h"

#include <algorithm>

namespace botarena::client {

LiveMatch::LiveMatch(const Client& client, const v1::WatchRequest& request)
    : reader_([this, &client, request](const std::stop_token& stop) {
        const absl::Status status = client.Watch(
            request, [this](v1::WatchResponse& news) { return Store(news); },
            stop);
        const std::lock_guard lock(mutex_);
        end_ = status;
      }) {}

LiveMatch::Snapshot LiveMatch::At(int position) const {
  const std::lock_guard lock(mutex_);
  Snapshot snapshot = {.match = match_,
                       .last_position = static_cast<int>(views_.size()) - 1,
                       .end = end_};
  if (!views_.empty())
    snapshot.view = views_[std::clamp(position, 0, snapshot.last_position)];
  return snapshot;
}

bool LiveMatch::Store(v1::WatchResponse& news) {
  const std::lock_guard lock(mutex_);
  if (news.has_began()) match_ = news.began();
  for (v1::View& view : *news.mutable_views())
    views_.push_back(std::move(view));
  if (news.has_ended()) match_ = news.ended();
  return !news.has_ended();
}

}  // namespace botarena::client
