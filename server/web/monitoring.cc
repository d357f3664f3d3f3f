// /healthz, and /metrics in Prometheus's text format.
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "sdk/base/version.h"
#include "server/api/health.h"
#include "server/store/storage.h"
#include "server/web/routes.h"

namespace botarena::server {
namespace {

class MetricsText {
 public:
  using Labels = std::map<std::string, std::string>;

  // A metric is a counter if its name ends in "_total", and else a gauge.
  void Add(absl::string_view name, absl::string_view help,
           const std::map<Labels, double>& samples) {
    absl::StrAppend(&text_, "# HELP ", name, " ", help, "\n# TYPE ", name,
                    absl::EndsWith(name, "_total") ? " counter\n" : " gauge\n");
    const auto write = [](std::string* out, const auto& label) {
      absl::StrAppend(
          out, label.first, "=\"",
          absl::StrReplaceAll(label.second,
                              {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}}),
          "\"");
    };
    for (const auto& [labels, value] : samples) {
      absl::StrAppendFormat(
          &text_, "%s%s %.15g\n", name,
          labels.empty() ? "" : "{" + absl::StrJoin(labels, ",", write) + "}",
          value);
    }
  }

  // By the value of one label.
  void Add(absl::string_view name, absl::string_view help, const char* label,
           const std::map<std::string, double>& values) {
    std::map<Labels, double> samples;
    for (const auto& [key, value] : values)
      samples[Labels{{label, key}}] = value;
    Add(name, help, samples);
  }

  void Add(absl::string_view name, absl::string_view help, double value) {
    Add(name, help, {{Labels(), value}});
  }

  HttpResponse ToResponse() const {
    return {.type = "text/plain; version=0.0.4; charset=utf-8",
            .body = Share(text_)};
  }

 private:
  std::string text_;
};

void AddStore(const StoreCounts& counts, MetricsText& out) {
  out.Add("arena_matches_stored_total",
          "Matches stored in the database, practice included.", counts.matches);
  out.Add("arena_matches_awaiting_par", "Stored matches without their par yet.",
          counts.awaiting_par);
  out.Add("arena_matches_without_par_total",
          "Ranked matches that do not count, as no par was found.",
          counts.without_par);
  out.Add("arena_submissions_waiting",
          "Uploads that are yet to be built or tried.", "state",
          {{"queued", counts.queued_uploads},
           {"building", counts.building_uploads}});
  out.Add("arena_worker_cores", "Cores that build and run uploads.",
          counts.worker_cores);
}

void AddRunning(const Config& config, const Broadcast& broadcast,
                MetricsText& out) {
  std::map<std::string, double> running;
  for (const Ladder* ladder : config.ladders->current())
    running[ladder->name] = 0;
  for (const v1::Match& match : broadcast.ListRunning(/*only_here=*/true)) {
    ++running[match.ladder()];
  }
  out.Add("arena_matches_running", "Ranked matches being played here.",
          "ladder", running);
}

void AddStuck(const Ladders::List& ladders, MetricsText& out) {
  std::map<MetricsText::Labels, double> stuck;
  for (const Ladder* ladder : ladders) {
    MetricsText::Labels labels = {{"ladder", ladder->name}};
    const std::string cause = ladder->state->Get().stuck;
    if (!cause.empty()) labels["cause"] = cause;
    stuck[labels] = cause.empty() ? 0 : 1;
  }
  out.Add("arena_ladder_stuck",
          "Whether a closed ladder cannot get on to its final standings.",
          stuck);
}

void AddSite(const SiteCounts& counts, MetricsText& out) {
  std::map<std::string, double> responses;
  for (const auto& [status, count] : counts.http.responses) {
    responses[absl::StrCat(status)] = count;
  }
  out.Add("arena_http_responses_total", "Responses of the HTTP port.", "code",
          responses);
  out.Add("arena_http_connections", "Open connections to the HTTP port.",
          counts.http.connections);
  out.Add("arena_http_dropped_total", "Connections closed as idle or slow.",
          counts.http.dropped);
  out.Add("arena_http_spectators", "Open streams of live events.",
          counts.spectators);
  out.Add("arena_http_practice_matches", "Matches being played over HTTP.",
          counts.practice_matches);
}

void AddProcess(MetricsText& out) {
  out.Add("process_cpu_seconds_total", "User and system CPU time.",
          static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  double pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  out.Add("process_resident_memory_bytes", "Resident memory.",
          resident_pages * getpagesize());
}

HttpResponse Metrics(const Config& config, Store& store, Broadcast& broadcast,
                     const SiteCounts& counts) {
  MetricsText out;
  out.Add("arena_build_info", "The release.", "version", {{Version(), 1}});
  const absl::StatusOr<StoreCounts> stored = ReadStoreCounts(store);
  if (stored.ok()) AddStore(*stored, out);
  out.Add("arena_database_up", "Whether the database answered.", stored.ok());
  AddRunning(config, broadcast, out);
  AddStuck(config.ladders->current(), out);
  out.Add(
      "arena_jobs_waiting",
      "Builds and matches that wait for a worker or have one, on all servers.",
      counts.jobs_waiting);
  AddSite(counts, out);
  AddProcess(out);
  return out.ToResponse();
}

HttpResponse Health(Store& store) {
  const absl::Status status = CheckDatabase(store);
  LogIfFailed("checking the database", status);
  return {.status = status.ok() ? 200 : 503,
          .type = kTextType,
          .body = Share(status.ok() ? "ok\n"
                                    : "the database is away or read-only\n")};
}

}  // namespace

std::vector<Route> MonitoringRoutes(const Config& config, Store& store,
                                    Broadcast& broadcast, const Api& api,
                                    std::function<SiteCounts()> count) {
  return {
      {.method = "GET",
       .path = "/healthz",
       .answer = [&](const Call& /*call*/) { return Health(store); },
       .is_open = true},
      {.method = "GET",
       .path = "/metrics",
       .answer =
           [&, count = std::move(count)](const Call& /*call*/) {
             return Metrics(config, store, broadcast, count());
           },
       .check_access =
           [&api](const Call& call) { return api.CheckMayScrape(call.caller); },
       .is_open = true}};
}

}  // namespace botarena::server
