#include "server/api/uploads/uploads.h"

#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/process/archive/archive.h"
#include "server/api/uploads/contents.h"
#include "server/api/uploads/progress.h"
#include "server/api/uploads/recipe.h"
#include "server/store/builds.h"
#include "server/store/corrections.h"
#include "server/store/leases.h"
#include "server/store/submissions.h"
#include "server/support/paging.h"
#include "server/support/secrets.h"

namespace botarena::server {
namespace {

// The most uploads that one account may send at once. Each holds a thread, and
// its bytes so far.
constexpr int kMostUnderWay = 32;

absl::Status CheckSize(size_t bytes) {
  if (bytes <= kMaxUploadBytes) return absl::OkStatus();
  return Invalid("the upload is larger than the limit of ",
                 kMaxUploadBytes >> 20, " MiB");
}

// While no worker runs, nothing is known, and the upload may wait for one.
absl::Status CheckTools(const Toolboxes& toolboxes,
                        const work::Recipe& recipe) {
  const std::string lack = WhyNoWorker(toolboxes, ToolsToBuild(recipe));
  if (toolboxes.empty() || lack.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "this upload cannot be built, as ", lack,
      "; ask the organiser to install that or, for a file of yours, begin the "
      "command with ./"));
}

// Returns whether it is let in after the account's deadline.
absl::StatusOr<bool> CheckMayUpload(Sql& sql, const Ladder& ladder,
                                    int64_t account_id, const Waiver& waiver) {
  absl::Status open = CheckMayEnter(sql, ladder, account_id, v1::ENTRY_UPLOAD);
  if (open.ok()) open = CheckOpen(sql, ladder.name);
  if (open.ok()) return false;
  if (!waiver || !absl::IsFailedPrecondition(open) ||
      !ladder.Admits(v1::ENTRY_UPLOAD))
    return open;
  if (waiver->empty())
    return Invalid(open.message(), ", so this needs a reason");
  return true;
}

absl::Status ReadRest(const NextPiece& next, std::string& content) {
  while (true) {
    v1::UploadRequest piece;
    ARENA_ASSIGN_OR_RETURN(const bool more, next(piece));
    ARENA_RETURN_IF_ERROR(CheckSize(content.size() + piece.content().size()));
    if (!more) return absl::OkStatus();
    content += piece.content();
  }
}

}  // namespace

absl::StatusOr<v1::Submission> Uploads::Take(Entrant sender,
                                             const NextPiece& next,
                                             const Waiver& waiver) {
  const int64_t account_id = sender.account_id;
  ARENA_RETURN_IF_ERROR(BeginUpload(account_id));
  const absl::Cleanup end = [&] { EndUpload(account_id); };
  v1::UploadRequest upload;
  ARENA_ASSIGN_OR_RETURN(const bool has_piece, next(upload));
  if (!has_piece) return Invalid("the upload has no piece");
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         CheckFirstPiece(account_id, upload, waiver));
  ARENA_RETURN_IF_ERROR(ReadRest(next, *upload.mutable_content()));
  ARENA_ASSIGN_OR_RETURN(
      const std::string id,
      StoreSubmission(std::move(sender), *ladder, upload, waiver));
  return Get(account_id, id);
}

absl::StatusOr<v1::Submission> Uploads::Get(std::optional<int64_t> account_id,
                                            const std::string& id) {
  ARENA_ASSIGN_OR_RETURN(
      std::vector<StoredSubmission> found,
      ListSubmissions(store_, {.account_id = account_id, .id = id}));
  if (id.empty() || found.empty()) {
    return absl::NotFoundError(absl::StrCat(
        account_id ? "you have" : "there is", " no submission ", Quoted(id)));
  }
  ARENA_RETURN_IF_ERROR(AddProgress(config_, store_, ratings_, found));
  v1::Submission& submission = found[0].summary;
  ARENA_ASSIGN_OR_RETURN(*submission.mutable_build_log(),
                         ReadBuildLog(store_, id));
  return std::move(submission);
}

absl::StatusOr<v1::SubmissionList> Uploads::List(
    std::optional<int64_t> account_id,
    const v1::ListSubmissionsRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const int page,
                         PageSize(request.limit(), "submissions"));
  // One more than the page tells whether another follows.
  SubmissionFilter filter = {
      .account_id = account_id, .bot = request.bot(), .limit = page + 1};
  if (!request.ladder().empty()) {
    ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                           config_.ladders->FindReadable(request.ladder()));
    filter.ladder = ladder->name;
  }
  ARENA_ASSIGN_OR_RETURN(
      filter.before_version_id,
      ReadPageToken(request.page_token(), filter.before_version_id));
  ARENA_ASSIGN_OR_RETURN(auto found, ListSubmissions(store_, filter));
  v1::SubmissionList list;
  if (std::ssize(found) > page) {
    found.pop_back();
    list.set_next_page_token(absl::StrCat(found.back().version_id));
  }
  ARENA_RETURN_IF_ERROR(AddProgress(config_, store_, ratings_, found));
  for (StoredSubmission& stored : found) {
    *list.add_submissions() = std::move(stored.summary);
  }
  return list;
}

absl::StatusOr<v1::Submission> Uploads::Restore(int64_t account_id,
                                                const std::string& id) {
  ARENA_ASSIGN_OR_RETURN(const v1::Submission submission, Get(account_id, id));
  if (submission.state() == v1::Submission::STATE_WITHDRAWN) {
    return absl::PermissionDeniedError(
        absl::StrCat("the organiser has withdrawn ", submission.bot()));
  }
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->FindReadable(submission.ladder()));
  ARENA_RETURN_IF_ERROR(ChangeEntry(
      account_id, *ladder, [&](Sql& sql) { return server::Restore(sql, id); }));
  return Get(account_id, id);
}

absl::StatusOr<v1::PickBotResponse> Uploads::Pick(
    int64_t account_id, const v1::PickBotRequest& request) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->FindReadable(request.ladder()));
  if (ladder->fixed_level) {
    return absl::FailedPreconditionError(absl::StrCat(
        ladder->name, " has a fixed level, and so no closing round"));
  }
  ARENA_RETURN_IF_ERROR(ChangeEntry(account_id, *ladder, [&](Sql& sql) {
    return SetPick(sql, ladder->name, account_id, request.bot());
  }));
  ARENA_ASSIGN_OR_RETURN(const std::vector<UploadedBot> uploads,
                         ReadUploadsInPlay(store_, ladder->name, account_id));
  v1::PickBotResponse response;
  for (const UploadedBot& upload : uploads) {
    ARENA_ASSIGN_OR_RETURN(v1::Submission submission,
                           Get(account_id, upload.entrant.version));
    if (submission.enters()) *response.mutable_entry() = std::move(submission);
  }
  return response;
}

absl::Status Uploads::ChangeEntry(int64_t account_id, const Ladder& ladder,
                                  const Store::Change& change) {
  ARENA_RETURN_IF_ERROR(rate_.Take(account_id, SteadyNow()));
  return store_.WriteAndWait([&](Sql& sql) {
    ARENA_RETURN_IF_ERROR(
        CheckMayUpload(sql, ladder, account_id, /*waiver=*/{}).status());
    return change(sql);
  });
}

absl::Status Uploads::BeginUpload(int64_t account_id) {
  ARENA_RETURN_IF_ERROR(rate_.Take(account_id, SteadyNow()));
  const std::lock_guard lock(mutex_);
  if (under_way_[account_id] == kMostUnderWay) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "an account may send ", kMostUnderWay, " uploads at once"));
  }
  ++under_way_[account_id];
  return absl::OkStatus();
}

void Uploads::EndUpload(int64_t account_id) {
  const std::lock_guard lock(mutex_);
  if (--under_way_[account_id] == 0) under_way_.erase(account_id);
}

absl::StatusOr<const Ladder*> Uploads::CheckFirstPiece(
    int64_t account_id, const v1::UploadRequest& first, const Waiver& waiver) {
  ARENA_ASSIGN_OR_RETURN(const Ladder* ladder,
                         config_.ladders->Find(first.ladder()));
  ARENA_RETURN_IF_ERROR(
      CheckMayUpload(store_, *ladder, account_id, waiver).status());
  if (!first.protocol().empty()) {
    ARENA_RETURN_IF_ERROR(
        FindProtocol(*ladder->game, first.protocol()).status());
  }
  Entrant entrant = {.account_id = account_id, .bot = first.bot()};
  ARENA_RETURN_IF_ERROR(CheckEntrant(store_, entrant));
  return ladder;
}

absl::StatusOr<std::string> Uploads::StoreSubmission(
    Entrant entrant, const Ladder& ladder, const v1::UploadRequest& whole,
    const Waiver& waiver) {
  unpacking_.acquire();
  const absl::Cleanup release = [this] { unpacking_.release(); };
  ARENA_ASSIGN_OR_RETURN(Files files,
                         ReadContents(whole.file_name(), whole.content()));
  ARENA_ASSIGN_OR_RETURN(const Toolboxes toolboxes, ReadToolboxes(store_));
  ARENA_ASSIGN_OR_RETURN(const work::Recipe recipe,
                         MakeRecipe(FitToWorkers(config_.languages, toolboxes),
                                    *ladder.game, whole.protocol(), files));
  ARENA_RETURN_IF_ERROR(CheckTools(toolboxes, recipe));
  ARENA_ASSIGN_OR_RETURN(const std::string source, PackFiles(files));
  ARENA_RETURN_IF_ERROR(CheckSize(source.size()));

  entrant.bot = whole.bot();
  entrant.version = NewId();
  entrant.entry = v1::ENTRY_UPLOAD;
  ARENA_RETURN_IF_ERROR(store_.WriteAndWait([&](Sql& sql) {
    // The closing time may have passed since the first piece.
    ARENA_ASSIGN_OR_RETURN(
        const bool is_late,
        CheckMayUpload(sql, ladder, entrant.account_id, waiver));
    if (is_late) {
      ARENA_ASSIGN_OR_RETURN(const Round round, FindRound(sql, ladder.name, 0));
      ARENA_RETURN_IF_ERROR(AddCorrection(
          sql, round.id,
          absl::StrCat("Version ", entrant.version, " of ", entrant.bot,
                       " was accepted after the deadline."),
          *waiver));
    }
    return AddSubmission(sql, ladder.name, config_.LimitsFor(entrant.by_owner),
                         entrant, recipe, source);
  }));
  return entrant.version;
}

}  // namespace botarena::server
