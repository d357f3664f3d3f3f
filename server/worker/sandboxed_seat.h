// An upload's seat in one match.
#pragma once

#include <memory>
#include <stop_token>

#include "absl/status/statusor.h"
#include "botarena/work/work.pb.h"
#include "sdk/games/bot.h"
#include "sdk/games/game.h"
#include "server/worker/worker_host.h"

namespace botarena::server {

// The seat's program runs only while it is asked for an answer. Whatever the
// program does becomes an answer; an error is the host's fault.
class SandboxedSeat {
 public:
  // `host` must outlive the seat.
  struct Settings {
    WorkerHost& host;
    SharedGame game;
    work::Recipe recipe;
    work::Allowance allowance;
    SharedFolder build;
    std::stop_token stop;
  };

  explicit SandboxedSeat(Settings settings);

  absl::StatusOr<work::Report::Answer> Answer(const v1::Start& start);
  absl::StatusOr<work::Report::Answer> Answer(const v1::Frame& frame);

  // After an error: whether it struck while the program ran, and may be the
  // program's doing.
  bool is_suspect() const;

 private:
  class SandboxHost;

  absl::StatusOr<work::Report::Answer> MakeAnswer(uint32_t seat_id, int frame,
                                                  std::optional<v1::Move> move);

  std::shared_ptr<SandboxHost> host_;
  std::unique_ptr<Bot> bot_;
};

}  // namespace botarena::server
