#include "server/web/replays.h"

#include "sdk/base/json.h"
#include "sdk/base/status.h"
#include "sdk/match/par.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "sdk/match/results.h"
#include "sdk/viewer/replay_json.h"

namespace botarena::server {
namespace {

constexpr size_t kMostCached = 64;
constexpr size_t kMostCachedBytes = 64 << 20;

absl::StatusOr<Replay> OpenFile(const std::string& file) {
  ARENA_ASSIGN_OR_RETURN(v1::Record record, DecodeRecord(file));
  return Replay::Open(std::move(record));
}

HttpResponse Withheld(absl::string_view reason, const v1::Match& match) {
  return JsonResponse(ToJsonText(
      Json{{"withheld", std::string(reason)}, {"match", ToJson(match)}}));
}

// Gives the match its par if it computes one.
absl::StatusOr<Replay> ParRunOf(const v1::MatchRecord& stored, bool solves,
                                const Level& level, const std::stop_token& stop,
                                v1::Match& match) {
  if (!solves) return OpenFile(stored.par_record());
  ARENA_ASSIGN_OR_RETURN(
      ParRun run, ComputePar(level, PlayersOf(*level.game), {.stop = stop}));
  *match.mutable_par() = run.par;
  return Replay::Open(std::move(run.record));
}

absl::StatusOr<HttpResponse> ComposeReplay(v1::Match match,
                                           const v1::MatchRecord& stored,
                                           bool solves,
                                           const std::stop_token& stop) {
  ARENA_ASSIGN_OR_RETURN(Replay run, OpenFile(stored.record()));
  const std::optional<std::string> views = ViewsOf(run, stop);
  if (!views) {
    return Withheld("the match is too long for a page; use `arena replay`",
                    match);
  }
  std::string par_views = "[]";
  Json mistakes = Json::array();
  if (match.seats_size() == 1 && !stored.par_withheld()) {
    auto par = ParRunOf(stored, solves, run.level(), stop, match);
    if (par.ok()) par_views = ViewsOf(*par, stop).value_or("[]");
    if (!stop.stop_requested()) mistakes = MistakesOf(run);
  }
  return JsonResponse(ReplayJson(*views, par_views,
                                 {{"match", ToJson(match)},
                                  {"mistakes", mistakes},
                                  {"par_withheld", stored.par_withheld()}}));
}

// All that the response depends on and that can change.
std::string KeyOfReplay(const Call& call, const v1::Match& match,
                        const v1::MatchRecord& stored) {
  return absl::StrCat(match.id(), " ", call.request.AcceptsGzip(),
                      match.has_seed(), match.has_par(), stored.par_withheld(),
                      IsVoid(match));
}

}  // namespace

int64_t Replays::EstimateCost(const Call& call) {
  v1::MatchRequest request;
  if (!call.Fill(request).ok()) return 0;
  const auto match = api_.GetMatch(call.caller, request);
  if (!match.ok()) return 0;
  const auto stored = api_.GetRecord(call.caller, request);
  if (!stored.ok() || FindInCache(KeyOfReplay(call, *match, *stored))) return 0;
  // A bot may have given up early on a long level.
  const absl::StatusOr<v1::Record> par_run = DecodeRecord(stored->par_record());
  return match->frames() + (par_run.ok() ? par_run->frames() : 0);
}

absl::StatusOr<HttpResponse> Replays::Show(const Call& call) {
  v1::MatchRequest request;
  ARENA_RETURN_IF_ERROR(call.Fill(request));
  if (const auto running = broadcast_.Find(request.match_id())) {
    if (running->IsShownTo(kNoAccount)) {
      return JsonResponse(ToJsonText(Json{{"match", ToJson(running->match)}}));
    }
    return Withheld(SealedError().message(), running->match);
  }
  ARENA_ASSIGN_OR_RETURN(const v1::Match match,
                         api_.GetMatch(call.caller, request));
  const auto stored = api_.GetRecord(call.caller, request);
  if (!stored.ok()) {
    if (HttpStatusOf(stored.status()) >= 500) return stored.status();
    return Withheld(stored.status().message(), match);
  }

  const std::string key = KeyOfReplay(call, match, *stored);
  if (std::optional<HttpResponse> cached = FindInCache(key))
    return *std::move(cached);

  const bool lacks_par =
      match.seats_size() == 1 && match.game_version().empty() &&
      !stored->par_withheld() && stored->par_record().empty();
  std::unique_lock solving(solving_, std::defer_lock);
  const bool solves = lacks_par && solving.try_lock();
  std::stop_source stop;
  const auto give_up = [&stop] { stop.request_stop(); };
  const std::stop_callback on_shutdown(stop_.get_token(), give_up);
  const std::stop_callback on_hang_up(call.abandoned, give_up);
  ARENA_ASSIGN_OR_RETURN(
      HttpResponse response,
      ComposeReplay(match, *stored, solves, stop.get_token()));
  // A replay that was cut short must not be cached.
  if (stop.stop_requested()) return BusyResponse();
  if (call.request.AcceptsGzip()) Gzip(response);
  if (solves || !lacks_par) AddToCache(key, response);
  return response;
}

std::optional<HttpResponse> Replays::FindInCache(const std::string& key) {
  const std::lock_guard lock(mutex_);
  for (const auto& [cached_key, response] : cache_) {
    if (cached_key == key) return response;
  }
  return std::nullopt;
}

void Replays::AddToCache(const std::string& key, const HttpResponse& response) {
  const std::lock_guard lock(mutex_);
  cache_.emplace_back(key, response);
  cached_bytes_ += response.body->size();
  while (cache_.size() > kMostCached || cached_bytes_ > kMostCachedBytes) {
    cached_bytes_ -= cache_.front().second.body->size();
    cache_.pop_front();
  }
}

}  // namespace botarena::server
