// Everything that `--json` prints, an object to a line. Programs depend on
// these fields: add to them, and never change one. See docs/commands.md.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "botarena/v1/events.pb.h"
#include "botarena/v1/queries.pb.h"
#include "botarena/v1/submissions.pb.h"
#include "client/support/comparison.h"
#include "sdk/games/game.h"
#include "sdk/match/own_games/check.h"

namespace botarena::client {

void PrintGameJson(const Game& game);
void PrintSolutionJson(const v1::Match& run, bool optimal, int bound,
                       const std::string& moves);
// Prints the result of the one seat of `run`.
void PrintVerdictJson(const v1::Match& run);
// `own_seat` is that of the bot that was played, if any was.
void PrintMatchJson(const v1::Match& match, std::optional<int> own_seat = {});
void PrintCheckJson(const CheckReport& report);
void PrintLocalMatchJson(const SeriesMatch& played, const std::string& command);
void PrintComparisonJson(const Comparison& comparison);
// `values` are by parameter, and `command` has them filled in.
void PrintTuningJson(const std::vector<std::pair<std::string, double>>& values,
                     const std::string& command, int search_matches,
                     const Comparison& comparison);
void PrintLeagueJson(const v1::Leaderboard& board, int matches);
void PrintLadderJson(const v1::Ladder& ladder);
// `closing` is null unless the board's round is a closing one.
void PrintLeaderboardJson(const v1::Leaderboard& board,
                          const v1::ClosingRound* closing);
void PrintTournamentJson(const v1::Tournament& tournament);
// `label` is its account's, for the organiser.
void PrintSubmissionJson(const v1::Submission& submission, bool with_build_log,
                         const std::string& label = "");
// In Protobuf's JSON mapping.
void PrintMessageJson(const google::protobuf::Message& message);

// "connected", "moves", "house" or "upload".
std::string EntryName(int entry);
// Such as "queued".
std::string StateName(v1::Submission::State state);

}  // namespace botarena::client
