#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "sdk/base/proto_json.h"
#include "sdk/games/players.h"
#include "sdk/match/json_protocol.h"
#include "sdk/match/local_match.h"
#include "sdk/match/record_file.h"
#include "sdk/match/replay.h"
#include "tests/fuzz/targets.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

constexpr int kFramesToPlay = 20;

// A level of each default ladder. An input's first byte picks one.
const std::vector<Level>& Levels() {
  static const std::vector<Level> kLevels = [] {
    std::vector<Level> levels;
    for (const Game* game : AllGames()) {
      for (DefaultLadder ladder : game->facts().ladders) {
        if (game->facts().name == "frogger") ladder.options["length"] = "60";
        levels.push_back(SeededLevel(game->facts().name, 1, ladder.options));
      }
    }
    return levels;
  }();
  return kLevels;
}

const Level& PickLevel(absl::string_view& input) {
  if (input.empty()) return Levels().front();
  const auto pick = static_cast<uint8_t>(input.front());
  input.remove_prefix(1);
  return Levels()[pick % Levels().size()];
}

// Each text that `texts_of` gives, after the byte that picks its level.
auto ForEachLevel(std::vector<std::string> (*texts_of)(const Level&)) {
  return [texts_of] {
    std::vector<std::string> seeds;
    for (size_t i = 0; i < Levels().size(); ++i) {
      for (const std::string& text : texts_of(Levels()[i])) {
        seeds.push_back(static_cast<char>(i) + text);
      }
    }
    return seeds;
  };
}

const BotFactory& RandomBots(const Level& level) {
  return Must(FindBuiltinBot(*level.game, "builtin:random"))->make;
}

v1::Record PlayAtRandom(const Level& level) {
  const std::vector<LocalSeat> seats(level.game->facts().seats,
                                     {"random", RandomBots(level)});
  return PlayLocally({.level = level, .seats = seats}).record;
}

std::vector<v1::Move> FirstMoves(const Level& level) {
  const v1::Record record = PlayAtRandom(level);
  const auto& moves = record.seats(0).moves();
  return {moves.begin(), moves.begin() + std::min(moves.size(), kFramesToPlay)};
}

v1::Start StartOf(const Level& level, const State& state) {
  v1::Start start;
  *start.mutable_options() = level.setup->options();
  state.WriteStart(0, start);
  return start;
}

v1::Frame FrameOf(const State& state) {
  v1::Frame frame;
  frame.set_number(state.frames() + 1);
  state.WriteFrame(0, frame);
  return frame;
}

void StepAllSeats(const Game& game, const v1::Move& move, State& state) {
  state.Step(std::vector<const v1::Move*>(game.facts().seats, &move));
}

void Draw(const Game& game, const State& state) {
  v1::View view;
  state.WriteView(Sight::kEverything, view);
  Require(game.Draw(view).height() > 0, "a state can be drawn");
}

bool ReadLevel(absl::string_view input) {
  const Level& level = PickLevel(input);
  const auto read = level.game->ReadLevel(level.options, input);
  if (!read.ok()) return false;
  State& state = **read;
  const std::unique_ptr<Bot> bot = RandomBots(level)();
  bot->Begin(StartOf(level, state));
  while (!state.over() && state.frames() < kFramesToPlay) {
    StepAllSeats(*level.game, bot->Play(FrameOf(state)), state);
  }
  Draw(*level.game, state);
  return true;
}

std::vector<std::string> LevelFiles(const Level& level) {
  std::vector files = {Must(level.game->GenerateLevel(level.options, 2))};
  if (level.game->facts().name == "maze") {
    files.push_back(Slurp(DataPath("maze/spiral.txt")));
  }
  return files;
}

bool ReadMoves(absl::string_view input) {
  const Level& level = PickLevel(input);
  const auto moves = level.game->ReadMoves(input);
  if (!moves.ok()) return false;
  const std::string file = level.game->WriteMoves(*moves);
  Require(level.game->WriteMoves(Must(level.game->ReadMoves(file))) == file,
          "written moves read back");
  const std::unique_ptr<State> state = level.start->Clone();
  for (const v1::Move& move : *moves) {
    if (!state->over()) StepAllSeats(*level.game, move, *state);
  }
  return true;
}

std::vector<std::string> MoveFiles(const Level& level) {
  if (level.game->facts().seats > 1) return {};
  return {level.game->WriteMoves(FirstMoves(level))};
}

// Returns whether `lines` held a move that does not resign.
bool Converse(const Level& level, LineProtocol& dialogue,
              absl::string_view lines) {
  const std::unique_ptr<State> state = level.start->Clone();
  std::optional<v1::Move> move = dialogue.OnFrame(FrameOf(*state)).move;
  for (const absl::string_view line : absl::StrSplit(lines, '\n')) {
    if (!move) move = dialogue.OnLine(line).move;
    if (!move) continue;
    move->clear_log();  // The runner repairs it.
    Require(v1::Move().ParseFromString(move->SerializeAsString()),
            "a move can be sent");
    if (move->has_resign()) break;
    StepAllSeats(*level.game, *move, *state);
    if (state->over()) break;
    move = dialogue.OnFrame(FrameOf(*state)).move;
  }
  return state->frames() > 0;
}

// What a program prints is read in every protocol that the level allows.
bool ReadProgramOutput(absl::string_view input) {
  const Level& level = PickLevel(input);
  const GameFacts& facts = level.game->facts();
  OpenJsonProtocol(facts.name)->OnLine(input.substr(0, input.find('\n')));
  bool moved = Converse(level, *OpenJsonProtocol(facts.name), input);
  for (const TextProtocol& protocol : facts.protocols) {
    const auto dialogue = protocol.open(StartOf(level, *level.start));
    if (dialogue.ok()) moved |= Converse(level, **dialogue, input);
  }
  return moved;
}

std::vector<std::string> ProgramOutputs(const Level& level) {
  std::vector<std::string> outputs(1);
  for (const v1::Move& move : FirstMoves(level))
    outputs[0] += ToJsonText(move) + "\n";
  for (const TextProtocol& protocol : level.game->facts().protocols) {
    if (!protocol.open(StartOf(level, *level.start)).ok()) continue;
    outputs.push_back(
        protocol.name == "mms"
            ? "mazeWidth\nwallFront\nturnLeft\nsetText 0 0 x\nmoveForward 2\n"
              "getStat total-distance\nackReset\nturnRight90\n"
            : "100 -200 300 hello\nSKILL 0 0\nWAIT\n");
  }
  return outputs;
}

// An input is also tried as the message inside a record, which a fuzzer would
// never reach through zlib's checksum.
bool ReadRecord(absl::string_view input) {
  v1::Record record;
  if (auto decoded = DecodeRecord(input); decoded.ok()) {
    record = *std::move(decoded);
  } else if (!record.ParseFromString(std::string(input))) {
    return false;
  }
  absl::StatusOr<Replay> replay = Replay::Open(std::move(record));
  if (!replay.ok()) return false;
  replay->Seek(replay->record().frames() / 2);
  replay->level().game->Draw(replay->View());
  replay->NextFrameOf(0);
  return true;
}

std::vector<std::string> Records() {
  std::vector<std::string> records;
  for (const Level& level : Levels()) {
    const v1::Record record = PlayAtRandom(level);
    records.push_back(EncodeRecord(record));
    records.push_back(record.SerializeAsString());
  }
  return records;
}

}  // namespace

std::vector<FuzzTarget> GameTargets() {
  return {{"levels", ReadLevel, ForEachLevel(LevelFiles)},
          {"moves", ReadMoves, ForEachLevel(MoveFiles)},
          {"protocols", ReadProgramOutput, ForEachLevel(ProgramOutputs)},
          {"records", ReadRecord, Records}};
}

}  // namespace botarena::test
