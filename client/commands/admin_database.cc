// `arena admin backup` and `prune`.
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/time/clock.h"
#include "client/admin/admin_client.h"
#include "client/admin/times.h"
#include "client/commands/command.h"
#include "client/support/output.h"
#include "google/protobuf/util/time_util.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

class AdminBackupCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin backup arena-$(date +%F).db");
    flags.RequiredText("FILE", "", file_,
                       "A new file, on which `arena-server --db` can start");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    // An existing file might be the server's own database.
    if (access(file_.c_str(), F_OK) == 0) {
      return Invalid(file_, " exists, and a backup replaces nothing");
    }
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    std::string draft = file_ + ".partial-XXXXXX";
    const int descriptor = mkstemp(draft.data());
    if (descriptor < 0) return WriteError();
    std::FILE* copy = fdopen(descriptor, "w");
    if (copy == nullptr) return WriteError();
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

class AdminPruneCommand final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena admin prune --older-than 30d");
    flags.RequiredText("--older-than", "AGE", age_,
                       "In days, hours or minutes: 30d, 12h, 45m");
    flags.Text("--ladder", "NAME", ladder_,
               "Only matches on this ladder, its closing round and best runs "
               "included");
    admin_.Declare(flags);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const absl::Duration age,
                           ParseSpan("--older-than", age_));
    ARENA_ASSIGN_OR_RETURN(const AdminClient client, admin_.Connect());
    v1::PruneRequest request;
    *request.mutable_before() =
        google::protobuf::util::TimeUtil::MillisecondsToTimestamp(
            absl::ToUnixMillis(std::max(absl::Now() - age, absl::UnixEpoch())));
    request.set_ladder(Printable(ladder_));
    ShowProgress("Pruning...");
    ARENA_ASSIGN_OR_RETURN(const v1::PruneResponse pruned,
                           client.Call(&AdminStub::Prune, request));
    Print("Pruned the records and logs of ", Counted(pruned.matches(), "match"),
          " (", DescribeSize(pruned.bytes()), "). The results stay.");
    return absl::OkStatus();
  }

 private:
  std::string age_;
  std::string ladder_;
  AdminFlags admin_;
};

}  // namespace

void AddAdminDatabaseCommands(CommandList& commands) {
  commands.Add<AdminBackupCommand>("backup",
                                   "Copy a running server's database");
  commands.Add<AdminPruneCommand>(
      "prune", "Delete old records and logs; the results stay");
}

}  // namespace botarena::client
