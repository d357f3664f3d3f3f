#include "client/support/record_folder.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "client/support/output.h"
#include "sdk/base/digest.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/catalog.h"
#include "sdk/match/record_file.h"
#include "sdk/match/results.h"

namespace botarena::client {

namespace {

// "-python3_bot.py-crashed", or "-builtin_solver-rank2".
std::string NameOfResult(const v1::Record& record, int seat) {
  constexpr size_t kLongestBot = 32;
  const v1::SeatResult& result = record.seats(seat).result();
  std::string bot = result.bot();
  bot.erase(0, bot.size() - std::min(bot.size(), kLongestBot));
  std::ranges::replace_if(
      bot, [](char c) { return !absl::ascii_isalnum(c) && c != '.'; }, '_');
  return absl::StrCat(
      "-", bot, "-",
      result.outcome() != v1::OUTCOME_FINISHED ? OutcomeName(result.outcome())
      : record.seats_size() > 1 ? absl::StrCat("rank", result.rank())
                                : absl::StrCat("score", result.score()));
}

}  // namespace

void RecordFolder::Declare(Flags& flags) {
  flags.Text("--record", "DIR", folder_,
             "Write each match's record here, for `arena replay`");
}

absl::StatusOr<std::string> RecordFolder::Save(const v1::Record& record,
                                               int seat, bool quietly) const {
  if (folder_.empty()) return "";
  const v1::Setup& setup = record.setup();
  // The record may be a stranger's, so only a checked name goes into the path.
  ARENA_ASSIGN_OR_RETURN(const SharedGame game,
                         GameNamed(setup.game(), record.own_game()));
  const std::string bytes = EncodeRecord(record);
  const std::filesystem::path path =
      std::filesystem::path(folder_) /
      absl::StrCat(game->facts().name,
                   setup.has_seed() ? absl::StrCat("-seed", setup.seed()) : "",
                   seat < record.seats_size() ? NameOfResult(record, seat) : "",
                   "-", Sha256(bytes).substr(0, 8), ".rec");
  ARENA_RETURN_IF_ERROR(WriteScratchFile(path, bytes));
  if (!quietly) Note("recorded as " + Printable(path.string()));
  return path.filename();
}

}  // namespace botarena::client
