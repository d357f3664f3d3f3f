#include "server/engine/engine.h"

#include <utility>

namespace botarena::server {
namespace {

constexpr char kStopping[] = "the server is shutting down";
constexpr Duration kSweepInterval = std::chrono::milliseconds(500);

}  // namespace

Engine::Engine(Services& services, EngineClock& clock)
    : store_(*services.store),
      clock_(clock),
      queue_(services.config, store_, services.ratings, services.scorekeeper,
             services.house),
      lobby_(services.config, services.house, services.ratings,
             services.scorekeeper),
      matches_(
          services.config, services.scorekeeper, services.broadcast, clock,
          mailbox_,
          {.on_begun =
               [this](const Table& table) { streams_.SeatAgain(table.lead); },
           .on_done = std::bind_front(&Engine::OnMatchDone, this)}),
      dispatcher_(services.config, services.scorekeeper, services.house, queue_,
                  clock, mailbox_, lobby_, matches_),
      workers_(services.config.lease, clock, mailbox_, dispatcher_, matches_),
      streams_(services.config, store_, clock, mailbox_, lobby_, matches_) {}

Engine::~Engine() {
  matches_.Finish();
  // Queued results post to the mailbox.
  store_.Flush();
}

void Engine::OnTick() {
  if (const Duration stall = clock_.Tick(); stall > kLongestStall) {
    const std::string reason = absl::StrCat(
        "the server's host stalled for ",
        FormatDuration(std::chrono::floor<std::chrono::milliseconds>(stall)));
    Log(Severity::kWarning, reason);
    matches_.OnStall(reason);
  }
  const Instant now = clock_.Now();
  matches_.OnTick(now);
  if (now >= next_sweep_) {
    next_sweep_ = now + kSweepInterval;
    streams_.sessions().Sweep(now);
  }
  const Vacancies vacancies = {matches_.Room(), dispatcher_.RoomToWait()};
  lobby_.Arrange(now, vacancies, [this](Table table) {
    if (table.NeedsWorker()) return dispatcher_.Wait(std::move(table));
    matches_.Prepare(std::move(table));
  });
  workers_.OnTick(now);
}

void Engine::Dismiss(std::function<bool(const AdmittedJoin&)> is_meant,
                     std::string farewell) {
  mailbox_.Post(
      [this, is_meant = std::move(is_meant), farewell = std::move(farewell)] {
        streams_.sessions().Dismiss(is_meant, farewell, clock_.Now());
      });
}

void Engine::Stop() {
  dispatcher_.Stop();
  streams_.Stop(kStopping);
  matches_.Stop(kStopping);
}

void Engine::OnMatchDone(const Table& table, const absl::Status& error,
                         const std::optional<JobFailure>& failure) {
  dispatcher_.OnMatchDone(table, failure);
  for (Session* session : table.Sessions()) {
    --session->running;
    if (!error.ok()) session->farewell = std::string(error.message());
    streams_.sessions().CloseIfDone(*session, clock_.Now());
  }
  streams_.SeatAgain(table.lead);
}

}  // namespace botarena::server
