// A finished match beside its par run, with its mistakes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sdk/games/players.h"
#include "sdk/match/replay.h"

namespace botarena::client {

class Review {
 public:
  // Where the par run comes from.
  struct ParSource {
    // The record on the server. If it is empty, par is computed here.
    std::string record;
    bool withheld = false;
    // False for a review with no par run and no analysis.
    bool is_wanted = true;
  };

  // `match` may say more than the record does, such as its id.
  static absl::StatusOr<Review> Open(v1::Record record, v1::Match match,
                                     const ParSource& par);

  const Game& game() const { return *run_.level().game; }
  // The last frame of the longer run.
  int frames() const;
  // In order of frame.
  const std::vector<Mistake>& mistakes() const { return mistakes_; }

  // Both runs after `frame` frames, with the mistake made in it, if any, and
  // what the bots logged as they answered that board.
  Picture Draw(int frame);
  // For a Page. Fails if the match is too long for one.
  absl::StatusOr<std::string> ToJson();
  // The result, and the analysis if there is one.
  std::vector<std::string> Summary() const;

 private:
  Review(Replay run, v1::Match match)
      : run_(std::move(run)), match_(std::move(match)) {}

  absl::Status AddPar(const std::string& stored);
  absl::Status Analyse();
  void DrawLogs(int frame, Picture& picture) const;
  std::string Describe(const Mistake& mistake) const;

  Replay run_;
  v1::Match match_;
  std::optional<Replay> par_run_;
  v1::Match par_match_;
  std::vector<Mistake> mistakes_;
  // Why there is no par run, or that the analysis found nothing.
  std::string remark_;
  // Where the par run is drawn. It only grows, so that the run does not jump.
  int par_column_ = 0;
};

}  // namespace botarena::client
