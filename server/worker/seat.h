// An upload's seat in one match.
#pragma once

#include <memory>
#include <stop_token>

#include "absl/status/statusor.h"
#include "botarena/work/work.pb.h"
#include "sdk/games/bot.h"
#include "sdk/games/game.h"
#include "server/worker/lag_meter.h"
#include "server/worker/sandbox.h"
#include "server/worker/work_folder.h"

namespace botarena::server {

// Its program runs only while it is asked for an answer. Whatever the program
// does becomes an answer; an error is the host's fault.
class SandboxedSeat {
 public:
  // The references must outlive the seat.
  struct Setting {
    const Sandbox& sandbox;
    LagMeter& meter;
    const Game& game;
    work::Recipe recipe;
    work::Allowance allowance;
    SharedFolder build;
    std::stop_token stop;
  };

  explicit SandboxedSeat(Setting setting);

  absl::StatusOr<work::Report::Answer> Answer(const v1::Start& start);
  absl::StatusOr<work::Report::Answer> Answer(const v1::Frame& frame);

  // After an error: whether it struck while the program ran, and may be the
  // program's doing.
  bool is_suspect() const;

 private:
  class Confinement;

  absl::StatusOr<work::Report::Answer> Conclude(uint32_t seat_id, int frame,
                                                std::optional<v1::Move> move);

  std::shared_ptr<Confinement> confinement_;
  std::unique_ptr<Bot> bot_;
};

}  // namespace botarena::server
