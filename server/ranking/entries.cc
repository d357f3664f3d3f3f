#include "server/ranking/entries.h"
#include "sdk/base/status.h"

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

absl::StatusOr<std::map<int64_t, UploadedBot>> ReadEntries(
    Sql& sql, const Round& round, const Standings& standings) {
  std::map<int64_t, UploadedBot> entries;
  for (const RatedVersion* line : standings.ranked()) {
    if (round.scale != v1::SCALE_BEST_SCORE ||
        line->standing.entry() != v1::ENTRY_UPLOAD ||
        entries.contains(line->account_id))
      continue;
    ARENA_ASSIGN_OR_RETURN(entries[line->account_id],
                           ReadUploadedBot(sql, line->id));
  }
  ARENA_ASSIGN_OR_RETURN(std::vector<UploadedBot> uploads,
                         round.is_closing_round
                             ? ReadFinalists(sql, round.id)
                             : ReadUploadsInPlay(sql, round.ladder));
  std::erase_if(uploads, [](const UploadedBot& it) {
    return it.withdrawn || !it.recipe;
  });
  ARENA_ASSIGN_OR_RETURN(const Picks picks, ReadPicks(sql, round.ladder));
  const std::map<int64_t, int64_t> chosen =
      ChooseEntries(uploads, picks, standings);
  for (const UploadedBot& upload : uploads) {
    if (chosen.at(upload.entrant.account_id) == upload.entrant.version_id)
      entries.emplace(upload.entrant.account_id, upload);
  }
  return entries;
}

}  // namespace botarena::server
