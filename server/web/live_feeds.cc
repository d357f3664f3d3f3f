#include "server/web/live_feeds.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "sdk/base/proto_json.h"
#include "sdk/base/status.h"
#include "server/api/message_source.h"
#include "server/api/watch.h"

namespace botarena::server {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

// Polling spares the engine the cost of waking a thread.
constexpr Duration kPollInterval = milliseconds(4);
// A feed pauses this long for each view. A match that is faster still is far
// too fast to see, and would take a whole core to encode.
constexpr Duration kPausePerView = microseconds(500);
// A feed also pauses this long for each reader, so that a crowd is sent fewer
// and larger events, and leaves the port's thread time for others.
constexpr Duration kPausePerReader = microseconds(20);
// If an event's size times its readers is more, they get only the newest view.
constexpr size_t kMostBytesPerRelay = 16 << 20;
// An idle feed looks this often for readers that have left or caught up.
constexpr Duration kSweepInterval = milliseconds(250);

SharedText EventText(const v1::WatchResponse& update) {
  return Share(absl::StrCat("data: ", ToJsonText(update), "\n\n"));
}

// An event with only the part of a WatchResponse that `add` makes.
template <typename Part>
SharedText EventText(Part* (v1::WatchResponse::*add)(), const Part& part) {
  v1::WatchResponse update;
  *(update.*add)() = part;
  return EventText(update);
}

}  // namespace

class LiveFeeds::Feed {
 public:
  Feed(Broadcast& broadcast, const Subject& subject)
      : broadcast_(broadcast),
        ladder_(subject.ladder),
        spectator_(subject.spectator) {}

  void Add(const Arrival& arrival) {
    readers_.push_back({arrival.stream, arrival.place});
    may_lag_ = true;
  }

  // Returns how many readers have left.
  int Poll(Instant now) {
    const size_t before = readers_.size();
    if (now >= next_sweep_) {
      next_sweep_ = now + kSweepInterval;
      std::erase_if(readers_, [](const Reader& reader) {
        if (!reader.place->lost()) return reader.stream->gone();
        reader.stream->End();
        return true;
      });
      may_lag_ = true;
    }
    if (now >= next_relay_) Relay(now);
    if (now >= next_heartbeat_) {
      next_heartbeat_ = now + kHeartbeatInterval;
      const SharedText comment = Share(":\n\n");
      for (const Reader& reader : readers_) {
        if (reader.stream->queued_bytes() == 0) reader.stream->Send(comment);
      }
    }
    return static_cast<int>(before - readers_.size());
  }

  bool empty() const { return readers_.empty(); }

 private:
  struct Reader {
    std::shared_ptr<EventStream> stream;
    std::shared_ptr<const FairPlaces::Place> place;
    // Whether it has been sent the present match's `began`.
    bool knows_match = false;
    bool has_newest_view = false;
  };

  void Relay(Instant now) {
    if (spectator_ == nullptr) {
      // A sealed ladder's feed is silent until it closes.
      if (!CheckMayFollow(*ladder_, kNoAccount).ok()) return;
      spectator_ = broadcast_.Follow(ladder_->name, kNoAccount);
    }
    v1::WatchResponse update = spectator_->Take();
    if (update.has_began())
      began_ = EventText(&v1::WatchResponse::mutable_began, update.began());
    if (began_ == nullptr) return;

    SharedText fresh;
    if (!update.views().empty()) {
      v1::WatchResponse views;
      views.mutable_views()->Swap(update.mutable_views());
      fresh = EventText(views);
      newest_ = views.views_size() == 1
                    ? fresh
                    : EventText(&v1::WatchResponse::add_views,
                                *views.views().rbegin());
      if (fresh->size() * readers_.size() > kMostBytesPerRelay) fresh = newest_;
      next_relay_ = now + std::max(views.views_size() * kPausePerView,
                                   std::ssize(readers_) * kPausePerReader);
    }
    const bool has_changed = fresh || update.has_began() || update.has_ended();
    if (!std::exchange(may_lag_, false) && !has_changed) return;
    for (Reader& reader : readers_) Update(reader, fresh, update.has_ended());
    if (update.has_ended()) EndMatch(update.ended());
  }

  void Update(Reader& reader, const SharedText& fresh, bool is_last) const {
    const bool is_slow = reader.stream->queued_bytes() > kMostQueuedBytes;
    // A slow reader still gets the end of a match whose start it was sent.
    if (is_slow && !(is_last && reader.knows_match)) {
      reader.has_newest_view &= fresh == nullptr;
      return;
    }
    if (!std::exchange(reader.knows_match, true)) reader.stream->Send(began_);
    if (fresh != nullptr) {
      reader.stream->Send(is_slow ? newest_ : fresh);
    } else if (newest_ != nullptr && !reader.has_newest_view) {
      reader.stream->Send(newest_);
    }
    reader.has_newest_view = true;
  }

  void EndMatch(const v1::Match& result) {
    const SharedText ended =
        EventText(&v1::WatchResponse::mutable_ended, result);
    for (Reader& reader : readers_) {
      if (std::exchange(reader.knows_match, false)) reader.stream->Send(ended);
      if (ladder_ == nullptr) reader.stream->End();
    }
    if (ladder_ == nullptr) readers_.clear();
    spectator_ = nullptr;
    began_ = newest_ = nullptr;
  }

  Broadcast& broadcast_;
  // Null if the feed is of one match.
  const Ladder* const ladder_;
  std::shared_ptr<Spectator> spectator_;
  std::vector<Reader> readers_;
  // What a reader needs to catch up with the present match.
  SharedText began_;
  SharedText newest_;
  // Whether a reader may be without them.
  bool may_lag_ = false;
  Instant next_relay_;
  Instant next_sweep_;
  Instant next_heartbeat_ = SteadyNow() + kHeartbeatInterval;
};

LiveFeeds::LiveFeeds(const Config& config, Broadcast& broadcast, Api& api)
    : config_(config),
      broadcast_(broadcast),
      api_(api),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

LiveFeeds::~LiveFeeds() = default;

absl::StatusOr<HttpResponse> LiveFeeds::WatchMatch(const std::string& match_id,
                                                   const Claimant& visitor) {
  ARENA_ASSIGN_OR_RETURN(const std::shared_ptr<Spectator> spectator,
                         broadcast_.Watch(match_id, kNoAccount));
  if (spectator != nullptr) return StreamOf({match_id, spectator}, visitor);
  v1::MatchRequest request;
  request.set_match_id(match_id);
  ARENA_ASSIGN_OR_RETURN(const v1::Match match, api_.GetMatch({}, request));
  return HttpResponse{
      .type = kEventsType,
      .body = EventText(&v1::WatchResponse::mutable_ended, match)};
}

absl::StatusOr<HttpResponse> LiveFeeds::FollowLadder(const std::string& name,
                                                     const Claimant& visitor) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder, config_.ladders->Find(name));
  return StreamOf({.ladder = ladder}, visitor);
}

absl::StatusOr<HttpResponse> LiveFeeds::StreamOf(Subject subject,
                                                 const Claimant& visitor) {
  ARENA_ASSIGN_OR_RETURN(const auto place, places_.Take(visitor));
  return HttpResponse{
      .type = kEventsType,
      // Otherwise nginx would hold events back.
      .headers = {{"X-Accel-Buffering", "no"}},
      .on_stream = [this, place, subject = std::move(subject)](auto stream) {
        ++spectators_;
        const std::lock_guard lock(mutex_);
        arrivals_.push_back({subject, std::move(stream), place});
        arrived_.notify_one();
      }};
}

void LiveFeeds::Run(const std::stop_token& stop) {
  std::map<std::pair<std::string, const Ladder*>, Feed> feeds;
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, stop,
                  [&] { return !feeds.empty() || !arrivals_.empty(); });
    const std::vector<Arrival> arrivals = std::exchange(arrivals_, {});
    lock.unlock();
    for (const Arrival& arrival : arrivals) {
      const Subject& subject = arrival.subject;
      feeds.try_emplace({subject.match_id, subject.ladder}, broadcast_, subject)
          .first->second.Add(arrival);
    }
    const Instant now = SteadyNow();
    for (auto& [subject, feed] : feeds) spectators_ -= feed.Poll(now);
    std::erase_if(feeds, [](const auto& it) { return it.second.empty(); });
    std::this_thread::sleep_for(kPollInterval);
  }
}

}  // namespace botarena::server
