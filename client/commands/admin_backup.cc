#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "absl/cleanup/cleanup.h"
#include "client/admin/admin_client.h"
#include "client/command.h"
#include "client/support/output.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/files.h"

namespace botarena::client {
namespace {

class AdminBackup final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin backup arena-$(date +%F).db");
    flags.RequiredText("FILE", "", file_,
                       "A new file, on which `arena-server --db` can start");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    // It might be the server's own database.
    if (access(file_.c_str(), F_OK) == 0) {
      return Invalid(file_, " exists, and a backup replaces nothing");
    }
    ARENA_ASSIGN_OR_RETURN(const AdminClient client,
                           AdminClient::Connect(admin_));
    std::string draft = file_ + ".partial-XXXXXX";
    const int descriptor = mkstemp(draft.data());
    if (descriptor < 0) return WriteError();
    std::FILE* copy = fdopen(descriptor, "w");
    const absl::Cleanup cleanup = [&] {
      std::fclose(copy);
      unlink(draft.c_str());
    };
    int64_t bytes = 0;
    ARENA_RETURN_IF_ERROR(client.BackUp([&](const std::string& piece) {
      bytes += std::ssize(piece);
      ShowProgress(DescribeSize(bytes));
      return std::fwrite(piece.data(), 1, piece.size(), copy) == piece.size()
                 ? absl::OkStatus()
                 : WriteError();
    }));
    if (std::fflush(copy) != 0 || fsync(descriptor) != 0 ||
        std::rename(draft.c_str(), file_.c_str()) != 0 ||
        syncfs(descriptor) != 0) {
      return WriteError();
    }
    Print("Wrote ", DescribeSize(bytes), " to ", Printable(file_), ".");
    return absl::OkStatus();
  }

 private:
  absl::Status WriteError() const {
    return Invalid(file_, ": ", DescribeErrno(errno));
  }

  std::string file_;
  AdminFlags admin_;
};

}  // namespace

std::unique_ptr<Command> AdminBackupCommand() {
  return std::make_unique<AdminBackup>();
}

}  // namespace botarena::client
