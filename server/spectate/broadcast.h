// Carries views from running matches to spectators, without ever waiting.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "botarena/v1/queries.pb.h"

namespace botarena::server {

// Counts the views of one message, which gRPC's clients take up to 4 MiB of.
class ViewBudget {
 public:
  void Add(const v1::View& view) {
    ++views_;
    // Only an own game's views can be large.
    bytes_ += view.text().text().size() + view.text().json().size();
  }
  bool is_spent() const { return views_ >= 256 || bytes_ >= (1 << 20); }

 private:
  int views_ = 0;
  size_t bytes_ = 0;
};

// A bounded queue of one match's views, for one reader. Thread-safe. The reader
// polls it, so a match does not even pay for waking a thread.
class Spectator {
 public:
  // When more are queued, the spectator skips to the newest.
  static constexpr size_t kMostQueued = 4096;

  // What has happened since the last call, in a message of modest size.
  v1::WatchResponse Take();

 private:
  friend class Channel;

  std::mutex mutex_;
  // All guarded by mutex_.
  std::optional<v1::Match> began_;
  std::deque<std::shared_ptr<const v1::View>> views_;
  std::optional<v1::Match> ended_;
  bool has_seen_a_view_ = false;
};

// One running match's spectators. Thread-safe.
class Channel {
 public:
  struct Listing {
    bool IsShownTo(int64_t account_id) const {
      return private_to.value_or(account_id) == account_id;
    }

    v1::Match match;
    // If set, only this account may watch.
    std::optional<int64_t> private_to;
    // Whether another server runs it.
    bool elsewhere = false;
  };

  explicit Channel(Listing listing) : listing_(std::move(listing)) {}

  const Listing& listing() const { return listing_; }
  // Null while it runs.
  const v1::Match* result() const { return ended_ ? &result_ : nullptr; }

  // Cheap enough for every frame, so that no view is made for nobody.
  bool watched() const { return watched_.load(std::memory_order_relaxed); }
  bool has_newcomer() const {
    return newcomer_.load(std::memory_order_relaxed);
  }

  // One copy of the view serves all. Unless it `is_new`, only newcomers get it.
  void Publish(v1::View view, bool is_new);

 private:
  friend class Broadcast;

  void Add(const std::shared_ptr<Spectator>& spectator);
  void End(const v1::Match& result);

  const Listing listing_;
  std::atomic<bool> watched_ = false;
  std::atomic<bool> newcomer_ = false;
  // Written once, before `ended_` is set.
  v1::Match result_;
  std::atomic<bool> ended_ = false;
  std::mutex mutex_;
  std::vector<std::weak_ptr<Spectator>> spectators_;  // Guarded by mutex_.
};

// The directory of running matches. Thread-safe. To stop watching, let go of
// the spectator.
class Broadcast {
 public:
  std::shared_ptr<Channel> Open(Channel::Listing listing);
  void Close(const v1::Match& result);

  // Null if no such match is running.
  absl::StatusOr<std::shared_ptr<Spectator>> Watch(const std::string& match_id,
                                                   int64_t account_id);
  // The ladder's newest ranked match that is running, or else its next.
  std::shared_ptr<Spectator> Follow(const std::string& ladder,
                                    int64_t account_id);

  // Empty if no such match is running.
  std::optional<Channel::Listing> Find(const std::string& match_id) const;
  // Ranked matches, newest first.
  std::vector<v1::Match> ListRunning(bool only_here = false) const;
  // The running matches that began since `bookmark`, newest first. Advances the
  // bookmark, which starts at 0.
  std::vector<std::shared_ptr<const Channel>> ListNew(int64_t& bookmark) const;

 private:
  struct Follower {
    std::string ladder;
    int64_t account_id;
    std::weak_ptr<Spectator> spectator;
  };

  static bool MatchesFollower(const Channel& channel, const Follower& follower);

  mutable std::mutex mutex_;
  // All guarded by mutex_. Channels are numbered as they open.
  int64_t opened_ = 0;
  std::map<int64_t, std::shared_ptr<Channel>, std::greater<>> channels_;
  std::map<std::string, int64_t> numbers_;
  std::vector<Follower> followers_;
};

}  // namespace botarena::server
