#include "server/admin/administration.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "botarena/v1/submissions.pb.h"
#include "google/protobuf/util/time_util.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "server/admin/accounts.h"
#include "server/store/withdrawals.h"
#include "server/support/calendar.h"

namespace botarena::server {
namespace {

using google::protobuf::util::TimeUtil;

// Makes a change that has a result, and waits until it is committed.
template <typename Change>
auto Commit(Store& store, const Change& change) -> decltype(change(store)) {
  decltype(change(store)) result;
  ARENA_RETURN_IF_ERROR(store.WriteAndWait([&](Sql& sql) {
    result = change(sql);
    return result.status();
  }));
  return result;
}

absl::StatusOr<std::string> LabelOfOwner(Sql& sql, const Ladder& ladder,
                                         const std::string& bot) {
  ARENA_RETURN_IF_ERROR(CheckName("bot", bot));
  ARENA_ASSIGN_OR_RETURN(
      const Rows owners,
      sql.Query("SELECT label FROM versions JOIN accounts a "
                "ON a.id = account_id WHERE ladder = ?1 AND LOWER(bot) = ?2 "
                "LIMIT 1",
                {ladder.name, absl::AsciiStrToLower(bot)}));
  if (!owners.empty()) return owners[0].Text(0);
  return absl::NotFoundError(
      absl::StrCat("no bot called ", bot, " has entered ", ladder.name));
}

// Whether an upload has built, or may yet, and is not withdrawn.
absl::StatusOr<bool> HasEntrants(Sql& sql, const Ladder& ladder) {
  ARENA_ASSIGN_OR_RETURN(
      const int64_t uploads,
      sql.Number("SELECT COUNT(*) FROM submissions JOIN versions v "
                 "ON v.id = version_id WHERE ladder = ?1 AND state <> ?2 "
                 "AND LOWER(bot) NOT IN "
                 "(SELECT folded_bot FROM withdrawals WHERE ladder = ?1)",
                 {ladder.name, v1::Submission::STATE_FAILED}));
  return uploads > 0;
}

}  // namespace

Administration::Administration(Services& services, Engine& engine)
    : config_(services.config),
      store_(*services.store),
      dismissals_(store_, engine),
      storage_cap_(store_, int64_t{config_.limits.records_mb} << 20) {}

Administration::Reply<v1::AddAccountsResponse> Administration::AddAccounts(
    const v1::AddAccountsRequest& request) {
  return Commit(store_,
                [&](Sql& sql) { return server::AddAccounts(sql, request); });
}

Administration::Reply<v1::AccountList> Administration::ListAccounts(
    const v1::ListAccountsRequest& request) {
  return server::ListAccounts(store_, request);
}

Administration::Reply<v1::Token> Administration::IssueToken(
    const v1::IssueTokenRequest& request) {
  return Commit(store_, [&](Sql& sql) {
    return server::IssueToken(sql, request.label());
  });
}

Administration::Reply<v1::RevokeTokensResponse> Administration::RevokeTokens(
    const v1::RevokeTokensRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int64_t id,
                         FindAccount(store_, request.label()));
  ARENA_ASSIGN_OR_RETURN(
      const v1::RevokeTokensResponse response,
      Commit(store_, [id](Sql& sql) -> Reply<v1::RevokeTokensResponse> {
        ARENA_RETURN_IF_ERROR(DismissAccount(sql, id));
        return server::RevokeTokens(sql, id);
      }));
  dismissals_.CarryOut();
  Log(Severity::kInfo, "revoked the tokens of ", Quoted(request.label()));
  return response;
}

Administration::Reply<v1::WithdrawResponse> Administration::Withdraw(
    const v1::WithdrawRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.FindReadable(request.ladder()));
  v1::WithdrawResponse response;
  ARENA_ASSIGN_OR_RETURN(*response.mutable_label(),
                         LabelOfOwner(store_, *ladder, request.bot()));
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    if (!request.undo()) {
      ARENA_RETURN_IF_ERROR(DismissBot(sql, ladder->name, request.bot()));
    }
    return SetWithdrawn(sql, ladder->name, request.bot(), !request.undo());
  }));
  Log(Severity::kInfo, request.bot(),
      request.undo() ? " is back on " : " is withdrawn from ", ladder->name);
  dismissals_.CarryOut();
  return response;
}

Administration::Reply<v1::CloseLadderResponse> Administration::CloseLadder(
    const v1::CloseLadderRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         FindLadder(config_.ladders, request.ladder()));
  if (!ladder->IsClosed()) {
    Stage stage = ladder->stage->Get();
    stage.closed = UnixMillis();
    ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&stage](Sql& sql) {
      return CloseRound(sql, stage.round_id, *stage.closed,
                        ClosedBy::kOrganiser);
    }));
    // The queue may have seen the change first, and moved on.
    if (!ladder->IsClosed()) ladder->stage->Set(stage);
    Log(Severity::kInfo, "the organiser has closed ", ladder->name);
  }
  ARENA_ASSIGN_OR_RETURN(const bool has_entrants, HasEntrants(store_, *ladder));
  v1::CloseLadderResponse response;
  *response.mutable_ladder() = ladder->Describe();
  response.set_expects_closing_round(response.ladder().has_closing_round() ||
                                     (has_entrants && !ladder->fixed_level));
  return response;
}

absl::Status Administration::BackUp(const SendPiece& send) {
  const std::lock_guard lock(backing_up_);
  return SendBackup(config_.db, send);
}

Administration::Reply<v1::PruneResponse> Administration::Prune(
    const v1::PruneRequest& request, const std::function<bool()>& is_gone) {
  const int64_t seconds = request.before().seconds();
  if (!request.has_before() || seconds < TimeUtil::kTimestampMinSeconds ||
      seconds > TimeUtil::kTimestampMaxSeconds) {
    return Invalid("give the time before which matches are pruned");
  }
  PruneOrder order = {
      .ended_before = std::min(
          TimeUtil::TimestampToMilliseconds(request.before()), UnixMillis()),
      .should_stop = is_gone};
  if (!request.ladder().empty()) {
    ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                           config_.FindReadable(request.ladder()));
    order.ladder = ladder->name;
    order.up_to = Worth::kDecisive;
  }
  return server::Prune(store_, order);
}

}  // namespace botarena::server
