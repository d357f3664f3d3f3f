#include "server/ranking/entries.h"

namespace botarena::server {
namespace {

// Null if none of the name's uploads has a rating.
const v1::Standing* StandingOfName(const Standings& standings,
                                   const std::string& bot) {
  const v1::Standing* provisional = nullptr;
  for (const RatedVersion* version : standings.VersionsOf(bot)) {
    const v1::Standing& standing = version->standing;
    if (standing.entry() != v1::ENTRY_UPLOAD) continue;
    if (!standing.provisional()) return &standing;
    if (provisional == nullptr) provisional = &standing;
  }
  return provisional;
}

}  // namespace

std::map<int64_t, int64_t> ChooseEntries(
    const std::vector<UploadedBot>& uploads, const Picks& picks,
    const Standings& standings) {
  std::map<int64_t, int64_t> picked;
  std::map<int64_t, int64_t> best;
  std::map<int64_t, const v1::Standing*> to_beat;
  for (const UploadedBot& upload : uploads) {
    const Entrant& entrant = upload.entrant;
    const auto pick = picks.find(entrant.account_id);
    if (pick != picks.end() && pick->second == entrant.bot) {
      picked[entrant.account_id] = entrant.version_id;
    }
    const v1::Standing* own = StandingOfName(standings, entrant.bot);
    const v1::Standing*& rival = to_beat[entrant.account_id];
    if (rival != nullptr && (own == nullptr || standings.IsAhead(*rival, *own)))
      continue;
    rival = own;
    best[entrant.account_id] = entrant.version_id;
  }
  picked.merge(best);
  return picked;
}

}  // namespace botarena::server
