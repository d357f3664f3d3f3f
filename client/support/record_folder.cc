#include "client/support/record_folder.h"

#include <filesystem>

#include "client/support/output.h"
#include "sdk/base/digest.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/catalog.h"
#include "sdk/match/record_file.h"

namespace botarena::client {

void RecordFolder::Declare(Flags& flags) {
  flags.Text("--record", "DIR", folder_,
             "Write each match's record here, for `arena replay`");
}

absl::Status RecordFolder::Save(const v1::Record& record, bool quietly) const {
  if (folder_.empty()) return absl::OkStatus();
  const v1::Setup& setup = record.setup();
  // The record may be a stranger's, so only a checked name goes into the path.
  ARENA_ASSIGN_OR_RETURN(const SharedGame game,
                         GameNamed(setup.game(), record.own_game()));
  const std::string bytes = EncodeRecord(record);
  const std::filesystem::path path =
      std::filesystem::path(folder_) /
      absl::StrCat(game->facts().name,
                   setup.has_seed() ? absl::StrCat("-seed", setup.seed()) : "",
                   "-", Sha256(bytes).substr(0, 8), ".rec");
  ARENA_RETURN_IF_ERROR(WriteScratchFile(path, bytes));
  if (!quietly) Note("recorded as " + Printable(path.string()));
  return absl::OkStatus();
}

}  // namespace botarena::client
