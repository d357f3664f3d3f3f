#include "client/viewer/reel.h"

#include <algorithm>

namespace botarena::client {

Reel::Reel(const Client& client, const v1::WatchRequest& request)
    : reader_([this, &client, request](const std::stop_token& stop) {
        const absl::Status status = client.Watch(
            request, [this](v1::WatchResponse& news) { return Take(news); },
            stop);
        const std::lock_guard lock(mutex_);
        end_ = status;
      }) {}

Reel::Moment Reel::At(int position) const {
  const std::lock_guard lock(mutex_);
  Moment moment = {.match = match_,
                   .last_position = static_cast<int>(views_.size()) - 1,
                   .end = end_};
  if (!views_.empty())
    moment.view = views_[std::clamp(position, 0, moment.last_position)];
  return moment;
}

bool Reel::Take(v1::WatchResponse& news) {
  const std::lock_guard lock(mutex_);
  if (news.has_began()) match_ = news.began();
  for (v1::View& view : *news.mutable_views())
    views_.push_back(std::move(view));
  if (news.has_ended()) match_ = news.ended();
  return !news.has_ended();
}

}  // namespace botarena::client
