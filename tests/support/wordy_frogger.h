// Frogger with a text protocol, "words", for tests of the runner.
#pragma once

#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "sdk/games/envelope.h"
#include "tests/support/fixtures.h"

namespace botarena::test {

// Sends each frame's number and reads the name of a hop. It also answers
// "ping" with "pong" and "flood" with a megabyte, and ignores other lines. A
// program that exits has given up.
class WordDialogue final : public LineProtocol {
 public:
  Reaction OnFrame(const v1::Frame& frame) override {
    return {.say = absl::StrCat(frame.number(), "\n")};
  }

  Reaction OnLine(absl::string_view line) override {
    if (line == "ping") return {.say = "pong\n"};
    if (line == "flood") return {.say = std::string(1 << 20, '~') + "\n"};
    v1::frogger::Hop hop;
    if (!v1::frogger::Hop_Parse(std::string(line), &hop)) return {};
    Reaction reaction = {.move = v1::Move()};
    reaction.move->mutable_frogger()->set_hop(hop);
    return reaction;
  }

  std::optional<v1::Move> OnExit() override { return Resign("it is done"); }
};

// The real Frogger in all but its list of protocols.
class WordyFrogger final : public Game {
 public:
  WordyFrogger() {
    facts_.protocols.push_back(
        {"words",
         [](const v1::Start& start)
             -> absl::StatusOr<std::unique_ptr<LineProtocol>> {
           if (start.options().at("sight") == "board") {
             return absl::InvalidArgumentError("words needs sight=all");
           }
           return std::make_unique<WordDialogue>();
         }});
  }

  const GameFacts& facts() const override { return facts_; }
  absl::StatusOr<std::string> GenerateLevel(const Options& options,
                                            int64_t seed) const override {
    return real_.GenerateLevel(options, seed);
  }
  absl::StatusOr<std::unique_ptr<State>> ReadLevel(
      const Options& options, absl::string_view file) const override {
    return real_.ReadLevel(options, file);
  }
  Picture Draw(const v1::View& view) const override { return real_.Draw(view); }

 private:
  const Game& real_ = *Must(FindGame("frogger"));
  GameFacts facts_ = real_.facts();
};

}  // namespace botarena::test
