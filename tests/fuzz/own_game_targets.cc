// What an organiser's game folder and its referee give the arena.
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "sdk/match/own_games/arena_protocol.h"
#include "sdk/match/own_games/brutaltester_protocol.h"
#include "sdk/match/own_games/codingame_protocol.h"
#include "sdk/match/own_games/own_game.h"
#include "sdk/match/own_games/view_check.h"
#include "sdk/match/replay.h"
#include "tests/fuzz/targets.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

constexpr int kRefereeSeats = 2;

bool ReadGameToml(absl::string_view input) {
  const absl::StatusOr<GameFile> file =
      ReadGameFile(std::string(input), std::string(input.substr(0, 8)));
  if (!file.ok()) return false;
  const OwnGame game(*file, "version");
  v1::Setup setup;
  setup.set_seed(1);
  Require(LoadLevel(game, setup).ok(), "a game's defaults make a level");
  Require(TextGame::DescribedBy(InfoOf(game.facts())).ok(),
          "a client takes the game");
  for (const auto& words : game.Commands())
    Require(!words.empty(), "a command has a program");
  return true;
}

std::vector<std::string> GameTomls() {
  return {
      Slurp(SourcePath("sdk/templates/games/cycles/referees/cpp/game.toml")),
      Slurp(
          SourcePath("sdk/templates/games/connect4/referees/python/game.toml")),
      Slurp(SourcePath("sdk/templates/games/tour/referees/python/game.toml")),
      "referee = './r \"a b\"'\nstep_ms = 5\nhigher_is_better = false\nname = "
      "'n'\n"
      "options = { a = 0.5, b = true, c = 'x', d = { default = 'u', choices = "
      "['U'] } }\n"
      "bots.solver = 'json:./b'\n"};
}

// The message goes into a record, which is then stored and replayed.
void CheckAsStep(const RefereeMessage& message) {
  const auto is_seat = [](int seat) {
    return seat >= 0 && seat < kRefereeSeats;
  };
  Require(
      std::ranges::all_of(message.step.asks(), is_seat, &v1::Step::Ask::seat) &&
          std::ranges::all_of(message.out, is_seat, &RefereeMessage::Out::seat),
      "each seat exists");
  v1::Record record;
  record.mutable_own_game()->set_name("game");
  record.mutable_own_game()->set_version("version");
  record.mutable_setup()->set_seats(kRefereeSeats);
  while (record.seats_size() < kRefereeSeats) record.add_seats();
  *record.add_steps() = message.step;
  if (message.end) *record.mutable_tags() = message.end->tags;
  Require(record.ParseFromString(record.SerializeAsString()),
          "its text is UTF-8");
  const Replay replay = Must(Replay::Open(record));
  replay.level().game->Draw(replay.View());
  CheckView(message.step.view(), {}, {{"a.png", {}}}).IgnoreError();
}

bool ReadRefereeLine(absl::string_view input) {
  const absl::StatusOr<RefereeMessage> message =
      ReadRefereeMessage(input, kRefereeSeats);
  if (message.ok()) CheckAsStep(*message);
  return message.ok();
}

// Each seat answers with the line that asked it.
bool ReadOtherReferee(absl::string_view input) {
  const GameFile file = {.renderer = "page", .hides_nothing = true};
  v1::Setup setup;
  setup.set_seats(kRefereeSeats);
  const auto protocol = absl::StartsWith(input, "#")
                            ? OpenBrutaltesterProtocol(file, setup)
                            : OpenCodinGameProtocol(file, setup);
  protocol->OnStart();
  for (const absl::string_view line : absl::StrSplit(input, '\n')) {
    const absl::StatusOr<RefereeProtocol::Reaction> reaction =
        protocol->OnLine(line);
    if (!reaction.ok()) return false;
    if (!reaction->message) continue;
    CheckAsStep(*reaction->message);
    if (reaction->message->end) return true;
    const v1::Step::Ask& ask = reaction->message->step.asks(0);
    protocol->OnAnswers(
        {{ask.seat(),
          std::vector(ask.lines(), std::string(line.substr(0, 20)))}});
  }
  return false;
}

std::vector<std::string> OtherRefereesLines() {
  return {"###Input 0\n1 2\n###Output 0 2\n###End 1 0\n",
          "[[VIEW] 2]\nKEY_FRAME 0\n{}\n[[MONITORING] 0]\n[[SUMMARY] "
          "1]\n¤RED¤$0§RED§\n[[NEXT_PLAYER_INPUT] 1]\nx\n"
          "[[NEXT_PLAYER_INFO] 3]\n1\n1\n50\n[[TOOLTIP] "
          "2]\nInvalid\n1\n[[METADATA] 1]\n{\"a\":\"1.0\",\"b\":[]}\n[[SCORES] "
          "2]\n0 2\n1 -1\n"};
}

std::vector<std::string> RefereeLines() {
  return {
      R"({"ask": [{"seat": 0, "input": "1 2\n", "lines": 2, "ms": 50.5}, {"seat": 1}], "scores": [0, 1.5e3]})",
      R"({"out": [{"seat": 1, "outcome": "illegal_move", "reason": "\u00e9"}], "secret_view": {"data": [null]}})",
      R"({"view": {"text": "a\nb", "size": [2, 2], "shapes": [{"circle": [1, 1, 1], "id": "a"}, {"image": [0, 0, 1, 1, "a.png"]}, {"text": "t", "at": [1, 1]}]}})",
      R"({"end": {"ranks": [1, 2], "tags": {"a": 1, "b": [true]}, "seat_tags": [{"c": "d"}, null]}})"};
}

}  // namespace

std::vector<FuzzTarget> OwnGameTargets() {
  return {{"game_file", ReadGameToml, GameTomls},
          {"referee", ReadRefereeLine, RefereeLines},
          {"other_referees", ReadOtherReferee, OtherRefereesLines}};
}

}  // namespace botarena::test
