#include "server/peers/mirrors.h"

#include <utility>

#include "server/store/matches.h"

namespace botarena::server {

void Mirrors::Apply(const work::Bulletin& bulletin, const std::string& own_id) {
  std::set<std::string> listed;
  for (const work::Bulletin::Listing& began : bulletin.began()) {
    const std::string& id = began.match().id();
    listed.insert(id);
    if (mirrors_.contains(id)) continue;
    Channel::Listing listing = {.match = began.match(), .elsewhere = true};
    if (began.has_private_to()) listing.private_to = began.private_to();
    mirrors_[id] = {bulletin.sender(), broadcast_.Open(std::move(listing))};
  }
  if (bulletin.complete()) Abandon(bulletin.sender(), listed);

  for (const work::Bulletin::Feed& feed : bulletin.feeds()) {
    const auto found = mirrors_.find(feed.match_id());
    if (feed.reader() != own_id || found == mirrors_.end()) continue;
    Mirror& mirror = found->second;
    for (const v1::View& view : feed.views()) {
      mirror.channel->Publish(view, /*is_new=*/true);
    }
    if (!feed.views().empty()) mirror.newest = *feed.views().rbegin();
  }
  for (const v1::Match& result : bulletin.ended()) {
    if (mirrors_.erase(result.id()) > 0) broadcast_.Close(result);
  }
}

void Mirrors::Abandon(const std::string& server,
                      const std::set<std::string>& kept) {
  std::erase_if(mirrors_, [&](const auto& entry) {
    const auto& [id, mirror] = entry;
    if (mirror.server != server || kept.contains(id)) return false;
    broadcast_.Close(ResultOfAbandoned(mirror.channel->listing().match));
    return true;
  });
}

std::vector<std::string> Mirrors::UpdateSpectators() {
  std::vector<std::string> watched;
  for (auto& [id, mirror] : mirrors_) {
    if (mirror.newest && mirror.channel->has_newcomer()) {
      mirror.channel->Publish(*mirror.newest, /*is_new=*/false);
    }
    if (mirror.channel->watched()) {
      watched.push_back(id);
    } else {
      mirror.newest.reset();
    }
  }
  return watched;
}

v1::Match Mirrors::ResultOfAbandoned(const v1::Match& listed) {
  if (absl::StatusOr<StoredMatch> stored = ReadMatch(sql_, listed.id());
      stored.ok()) {
    // The par is withheld, since the level may be sealed.
    stored->summary.clear_par();
    return std::move(stored->summary);
  }
  v1::Match result = listed;
  for (v1::SeatResult& seat : *result.mutable_seats()) {
    seat.set_outcome(v1::OUTCOME_VOID);
    seat.set_reason("the server that ran the match was lost");
  }
  return result;
}

}  // namespace botarena::server
