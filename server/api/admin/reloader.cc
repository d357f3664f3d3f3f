#include "server/api/admin/reloader.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "server/api/admin/accounts.h"
#include "server/api/admin/report.h"
#include "server/store/reloads.h"
#include "server/store/submissions.h"
#include "server/support/log.h"
#include "server/support/pause.h"

namespace botarena::server {
namespace {

constexpr auto kReloadPollInterval = std::chrono::milliseconds(250);

// What a reload would do, in sentences.
class Preview {
 public:
  explicit Preview(const Ladders& running) : running_(running.current()) {}

  // Opens the ladders' rounds, so the transaction must be undone.
  absl::Status Try(Sql& sql, const std::vector<Ladder>& listed) {
    changes = {};
    drastic.clear();
    for (const Ladder& ladder : listed)
      ARENA_RETURN_IF_ERROR(TryOne(sql, ladder));
    for (const Ladder* ladder : running_) {
      if (std::ranges::count(listed, ladder->name, &Ladder::name) > 0) continue;
      ARENA_ASSIGN_OR_RETURN(const bool has_uploads,
                             HasUploads(sql, ladder->name));
      Add(has_uploads && !ladder->IsClosed(), ladder->name,
          " is retired, and can only be read.");
    }
    return absl::OkStatus();
  }

  v1::Report changes;
  // Those of them that need confirming.
  std::vector<std::string> drastic;

 private:
  void Add(bool is_drastic, const auto&... words) {
    changes.add_lines(absl::StrCat(words...));
    if (is_drastic) drastic.push_back(absl::StrCat(words...));
  }

  absl::Status TryOne(Sql& sql, const Ladder& listed) {
    const std::string& name = listed.name;
    ARENA_ASSIGN_OR_RETURN(const RoundState before, ReadRoundState(sql, name));
    Ladder ladder = listed;
    ladder.state = std::make_shared<Shared<RoundState>>();
    ARENA_RETURN_IF_ERROR(OpenRound(sql, ladder));
    const RoundState after = ladder.state->Get();
    const auto found = std::ranges::find(running_, name, &Ladder::name);
    if (found == running_.end()) Add(false, name, " is added.");
    if (before.round > 0 && after.round > before.round)
      Add(true, name, " starts round ", after.round,
          " with empty standings, as its game, options, clock or level have "
          "changed.");
    if (ladder.Definition() != listed.Definition())
      Add(false, name, " has closed, so it keeps its rules.");
    if (after.closed && !before.closed) {
      ARENA_ASSIGN_OR_RETURN(const bool has_uploads, HasUploads(sql, name));
      Add(has_uploads, name,
          " closes at once, and starts any closing round, as its deadline has "
          "passed.");
    }
    for (const std::string& label : listed.terms->Get().accounts) {
      if (!FindAccount(sql, label).ok())
        Add(false, name, " names ", Quoted(label),
            ", which is no account's label yet.");
    }
    if (found != running_.end()) CompareTerms(**found, ladder, after);
    return absl::OkStatus();
  }

  void CompareTerms(const Ladder& old, const Ladder& ladder,
                    const RoundState& state) {
    if (old.setup.game_version() != ladder.setup.game_version())
      Add(false, old.name, " takes its game's new files.");
    LadderTerms terms = ladder.terms->Get();
    const LadderTerms before = old.terms->Get();
    if (terms.closes != before.closes) {
      Add(false, old.name,
          state.closed && state.closed != terms.closes
              ? " has closed for good, so its deadline stays."
          : terms.closes ? " closes at " + DescribeDate(*terms.closes) + "."
                         : " has no deadline.");
    }
    terms.closes = before.closes;
    if (terms != before) Add(false, old.name, " has new terms of entry.");
  }

  const Ladders::List running_;
};

// The running sandboxes hide only what they were told of at the start.
absl::Status CheckHidden(const Config& running, const Config& fresh) {
  std::vector<std::string> visible = running.toolchains;
  visible.emplace_back("/usr/");
  for (const std::string& secret : fresh.secrets) {
    if (std::ranges::count(running.secrets, secret) == 0 &&
        std::ranges::any_of(visible, [&secret](const std::string& it) {
          return secret.starts_with(it);
        }))
      return Invalid("uploads could read ", secret,
                     "; move its folder, or restart the server");
  }
  return absl::OkStatus();
}

}  // namespace

Reloader::Reloader(Services& services) : services_(services) {
  thread_ = std::jthread([this](const std::stop_token& stop) {
    while (services_.store->is_shared() && Pause(stop, kReloadPollInterval)) {
      const std::lock_guard lock(mutex_);
      // The store reports an outage itself.
      if (const absl::Status status = Follow(); !absl::IsUnavailable(status))
        LogIfFailed("taking up another server's reload", status);
    }
  });
}

absl::StatusOr<v1::Report> Reloader::Reload(bool is_confirmed) {
  const std::lock_guard lock(mutex_);
  Store& store = *services_.store;
  const Config& running = services_.config;
  absl::StatusOr<Config> fresh = running.read_again();
  if (!fresh.ok())
    return Invalid("nothing has changed, as the config is refused: ",
                   fresh.status().message());
  std::vector<Ladder>& listed = fresh->listed_ladders;
  ARENA_RETURN_IF_ERROR(CheckHidden(running, *fresh));
  ARENA_RETURN_IF_ERROR(
      WithContext("nothing has changed", services_.LoadGames(listed)));

  Preview preview(*running.ladders);
  const absl::Status tried = store.WriteAndWait([&](Sql& sql) {
    ARENA_RETURN_IF_ERROR(preview.Try(sql, listed));
    return absl::CancelledError("it was only a trial");
  });
  if (!absl::IsCancelled(tried)) return tried;
  if (!preview.drastic.empty() && !is_confirmed) {
    return absl::FailedPreconditionError(absl::StrCat(
        "nothing has changed, as this needs `arena admin reload --confirm`: ",
        absl::StrJoin(preview.drastic, " ")));
  }

  int64_t id = 0;
  ARENA_RETURN_IF_ERROR(store.WriteAndWait([&](Sql& sql) {
    ARENA_ASSIGN_OR_RETURN(id,
                           AddReload(sql, services_.hash_of_ladders, listed));
    return absl::OkStatus();
  }));
  ARENA_RETURN_IF_ERROR(services_.Install(std::move(listed)));
  services_.reload_id = id;
  v1::Report& report = preview.changes;
  if (report.lines().empty()) report.add_lines("No ladder has changed.");
  if (fresh->other_settings != running.other_settings)
    report.add_lines(
        "Settings outside [[ladder]] have changed too, and wait for a "
        "restart.");
  for (const std::string& line : report.lines())
    Log(Severity::kInfo, "reload: ", line);
  return report;
}

absl::Status Reloader::Follow() {
  ARENA_ASSIGN_OR_RETURN(const int64_t id, LastReloadId(*services_.store));
  if (id == services_.reload_id) return absl::OkStatus();
  absl::StatusOr<std::vector<Ladder>> listed = ReadReload(*services_.store, id);
  const absl::Status status =
      listed.ok() ? services_.Install(*std::move(listed)) : listed.status();
  if (!absl::IsUnavailable(status)) services_.reload_id = id;
  if (status.ok()) Log(Severity::kInfo, "took up another server's reload");
  return status;
}

}  // namespace botarena::server
