#include "server/peers/announcer.h"

#include <set>
#include <utility>

#include "server/store/accounts.h"

namespace botarena::server {
namespace {

// Beyond this many bytes of views in a bulletin, feeds skip ahead.
constexpr size_t kMostViewBytes = 256 << 10;

void AddListing(const Channel::Listing& listing, work::Bulletin& bulletin) {
  work::Bulletin::Listing& began = *bulletin.add_began();
  *began.mutable_match() = listing.match;
  if (listing.private_to) began.set_private_to(*listing.private_to);
}

}  // namespace

void Announcer::UpdateFeeds(const work::Bulletin& bulletin) {
  const std::string& reader = bulletin.sender();
  if (bulletin.asks()) StopFeeding(reader);
  const std::set<std::string> wanted(bulletin.wanted().begin(),
                                     bulletin.wanted().end());
  for (auto& [id, match] : announced_) {
    if (!wanted.contains(id)) {
      match.feeds.erase(reader);
    } else if (!match.feeds.contains(reader)) {
      // The reader keeps a private match from all but its owner.
      const int64_t owner =
          match.channel->listing().private_to.value_or(kNoAccount);
      if (auto spectator = broadcast_.Watch(id, owner).value_or(nullptr)) {
        match.feeds[reader] = std::move(spectator);
      }
    }
  }
}

void Announcer::StopFeeding(const std::string& reader) {
  for (auto& [id, match] : announced_) match.feeds.erase(reader);
}

void Announcer::Fill(work::Bulletin& bulletin) {
  if (bulletin.complete()) {
    for (const auto& [id, match] : announced_) {
      AddListing(match.channel->listing(), bulletin);
    }
  }
  const auto newest_first = broadcast_.ListNew(bookmark_);
  for (auto it = newest_first.rbegin(); it != newest_first.rend(); ++it) {
    const Channel::Listing& listing = (*it)->listing();
    if (listing.elsewhere) continue;
    announced_[listing.match.id()] = {*it};
    AddListing(listing, bulletin);
  }
  size_t bytes = 0;
  for (auto next = announced_.begin(); next != announced_.end();) {
    const auto current = next++;
    Announced& match = current->second;
    AddViews(match, bytes, bulletin);
    const v1::Match* result = match.channel->result();
    if (result == nullptr || !match.feeds.empty()) continue;
    *bulletin.add_ended() = *result;
    announced_.erase(current);
  }
}

void Announcer::Reset() {
  bookmark_ = 0;
  announced_.clear();
}

void Announcer::AddViews(Announced& match, size_t& bytes,
                         work::Bulletin& bulletin) {
  for (auto next = match.feeds.begin(); next != match.feeds.end();) {
    const auto current = next++;
    v1::WatchResponse update = current->second->Take();
    if (auto& views = *update.mutable_views(); !views.empty()) {
      if (bytes + update.ByteSizeLong() > kMostViewBytes) {
        views.DeleteSubrange(0, views.size() - 1);
      }
      bytes += update.ByteSizeLong();
      work::Bulletin::Feed& feed = *bulletin.add_feeds();
      feed.set_reader(current->first);
      feed.set_match_id(match.channel->listing().match.id());
      feed.mutable_views()->Swap(&views);
    }
    if (update.has_ended()) match.feeds.erase(current);
  }
}

}  // namespace botarena::server
