#include "server/api/admin/administration.h"

#include <algorithm>

#include "google/protobuf/util/time_util.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/api/admin/accounts.h"
#include "server/store/dismissals.h"
#include "server/store/submissions.h"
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

}  // namespace

Administration::Administration(const Config& config, Store& store,
                               Engine& engine)
    : config_(config),
      store_(store),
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
  v1::RevokeTokensResponse response;
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    ARENA_ASSIGN_OR_RETURN(const int revoked, DeleteTokens(sql, id));
    response.set_revoked(revoked);
    return AddDismissal(sql, {.account_id = id});
  }));
  dismissals_.ApplyNew();
  Log(Severity::kInfo, "revoked the tokens of ", Quoted(request.label()));
  return response;
}

Administration::Reply<v1::WithdrawResponse> Administration::Withdraw(
    const v1::WithdrawRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.FindReadable(request.ladder()));
  v1::WithdrawResponse response;
  ARENA_ASSIGN_OR_RETURN(*response.mutable_label(),
                         LabelOfOwner(store_, ladder->name, request.bot()));
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    if (!request.undo()) {
      ARENA_RETURN_IF_ERROR(
          AddDismissal(sql, {.ladder = ladder->name, .bot = request.bot()}));
    }
    return SetWithdrawn(sql, ladder->name, request.bot(), !request.undo());
  }));
  Log(Severity::kInfo, request.bot(),
      request.undo() ? " is back on " : " is withdrawn from ", ladder->name);
  dismissals_.ApplyNew();
  return response;
}

Administration::Reply<v1::CloseLadderResponse> Administration::CloseLadder(
    const v1::CloseLadderRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         FindLadder(config_.ladders, request.ladder()));
  if (!ladder->IsClosed()) {
    RoundState state = ladder->state->Get();
    state.closed = UnixMillis();
    ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&state](Sql& sql) {
      return CloseRound(sql, state.round_id, *state.closed,
                        ClosedBy::kOrganiser);
    }));
    // The queue may have seen the change first, and moved on.
    if (!ladder->IsClosed()) ladder->state->Set(state);
    Log(Severity::kInfo, "the organiser has closed ", ladder->name);
  }
  ARENA_ASSIGN_OR_RETURN(const bool has_entrants,
                         HasUploads(store_, ladder->name));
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
    order.up_to = RecordValue::kDecisive;
  }
  return server::Prune(store_, order);
}

}  // namespace botarena::server
