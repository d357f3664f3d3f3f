#include "server/ranking/leaderboards.h"

#include <ranges>
#include <set>

#include "sdk/base/status.h"
#include "server/store/corrections.h"
#include "server/store/uploads_in_play.h"

namespace botarena::server {
namespace {

constexpr int kLargestPage = 5000;

// Connected bots cannot be called to a closing round, but their accounts have
// taken part.
absl::Status AddUnplaced(Sql& sql, Ratings& ratings, const Round& closing,
                         v1::Leaderboard& board) {
  ARENA_ASSIGN_OR_RETURN(const Round round,
                         FindRound(sql, closing.ladder, closing.number - 1));
  ARENA_ASSIGN_OR_RETURN(const auto before, ratings.Exact(round));
  auto connected =
      before->ranked() | std::views::filter([](const RatedVersion* line) {
        return line->standing.entry() == v1::ENTRY_CONNECTED;
      });
  if (connected.empty()) return absl::OkStatus();
  ARENA_ASSIGN_OR_RETURN(const auto finalists, ReadFinalists(sql, closing.id));
  std::set<int64_t> listed;
  for (const UploadedBot& finalist : finalists) {
    listed.insert(finalist.entrant.account_id);
  }
  for (const RatedVersion* line : connected) {
    if (!listed.insert(line->account_id).second) continue;
    (*board.add_unplaced() = line->standing).clear_rank();
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Leaderboard> ReadLeaderboard(
    Sql& sql, Ratings& ratings, const Ladder& ladder,
    const v1::GetLeaderboardRequest& request) {
  if (request.offset() < 0 || request.limit() < 0 ||
      request.limit() > kLargestPage) {
    return Invalid("the offset is at least 0, and the limit is from 0 to ",
                   kLargestPage);
  }
  ARENA_ASSIGN_OR_RETURN(const Round round,
                         FindRound(sql, ladder.name, request.round()));
  ARENA_ASSIGN_OR_RETURN(const auto standings, ratings.Current(round));
  v1::Leaderboard board;
  board.set_ladder(ladder.name);
  board.set_round(round.number);
  board.set_scale(round.scale);
  board.set_total(static_cast<int>(standings->ranked().size()));
  const int limit = request.limit() == 0 ? kLargestPage : request.limit();
  for (const RatedVersion* line : standings->ranked() |
                                      std::views::drop(request.offset()) |
                                      std::views::take(limit)) {
    *board.add_entries() = line->standing;
  }
  if (request.offset() > 0) return board;
  ARENA_ASSIGN_OR_RETURN(const auto corrections, ReadCorrections(sql, round));
  board.mutable_corrections()->Add(corrections.begin(), corrections.end());
  if (round.is_closing_round && !round.first_method) {
    ARENA_RETURN_IF_ERROR(AddUnplaced(sql, ratings, round, board));
  }
  return board;
}

}  // namespace botarena::server
