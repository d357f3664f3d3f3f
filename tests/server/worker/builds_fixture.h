// Builds real uploads, and plays them under the referee.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "sdk/match/local_match.h"
#include "sdk/process/archive/archive.h"
#include "server/api/uploads/contents.h"
#include "server/api/uploads/recipe.h"
#include "server/config/config.h"
#include "tests/server/worker/rig.h"
#include "tests/support/programs.h"

namespace botarena::test {

// The one seat of a rig's match.
class SeatOf final : public Bot {
 public:
  explicit SeatOf(Rig& rig) : rig_(rig) {}

  std::optional<v1::Move> Begin(const v1::Start& start) override {
    const work::Report::Answer answer = rig_.Ask(start);
    return answer.has_move() ? std::optional(answer.move()) : std::nullopt;
  }
  v1::Move Play(const v1::Frame& frame) override {
    return rig_.Ask(frame).move();
  }

 private:
  Rig& rig_;
};

// With a server's default limits.
class Builds : public ::testing::Test {
 protected:
  Rig& rig() {
    if (!rig_) {
      worker_host_ = Must(server::WorkerHost::Open(options_));
      rig_.emplace(*worker_host_);
    }
    return *rig_;
  }

  Program Upload(Files files) const {
    work::Recipe recipe = Must(server::MakeRecipe(
        config_.languages, *Must(FindGame("leapfrog")), "json", files));
    return {std::move(recipe), std::move(files)};
  }

  work::Report::Built Build(const Program& upload) {
    rig().allowance() = config_.build_allowance;
    return rig().Build(upload);
  }

  // The log of a build that the upload is to blame for.
  std::string FailureOf(const Program& upload) {
    const work::Report::Built built = Build(upload);
    EXPECT_FALSE(built.succeeded());
    EXPECT_EQ(built.fault(), "");
    return built.log();
  }

  PlayedMatch BuildAndPlay(const Files& source, const Level& level) {
    Program program = Upload(source);
    const work::Report::Built built = Build(program);
    if (!built.succeeded()) throw std::runtime_error(built.DebugString());
    program.files = Must(UnpackFiles(built.artifact()));
    return Play(program, level);
  }

  PlayedMatch Play(const Program& program, const Level& level) {
    rig().allowance() = config_.match_allowance;
    rig().Seat(level.game->facts().name, {program});
    return PlayLocally(
        {.level = level, .seats = {{"upload", [&] {
                                      return std::make_unique<SeatOf>(rig());
                                    }}}});
  }

  // With one frog a side, the stones 1, 3 and 2 win.
  void ExpectToSolveLeapfrog(const std::string& file, const std::string& text) {
    ExpectToSolveLeapfrog({{file, {text}}});
  }

  // `files` are sent as a zip archive.
  void ExpectToSolveLeapfrog(const Files& files,
                             const std::string& stones = ">_<") {
    ExpectSolved(BuildAndPlay(
        Must(server::ReadContents("bot.zip", Must(ZipFiles(files)))),
        Must(LevelFromText("leapfrog", stones))));
  }

  static void ExpectSolved(const PlayedMatch& played) {
    const v1::SeatResult& seat = played.record.seats(0).result();
    EXPECT_EQ(seat.outcome(), v1::OUTCOME_FINISHED)
        << seat.reason() << (played.logs.empty() ? "" : played.logs[0].text());
  }

  server::Config config_ = Must(server::LoadConfig({}));
  server::WorkerHostOptions options_;
  std::unique_ptr<server::WorkerHost> worker_host_;
  std::optional<Rig> rig_;
};

}  // namespace botarena::test
