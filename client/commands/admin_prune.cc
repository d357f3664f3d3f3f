#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/time/clock.h"
#include "client/admin/admin_client.h"
#include "client/command.h"
#include "client/support/output.h"
#include "google/protobuf/util/time_util.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"

namespace botarena::client {
namespace {

// Abseil reads every unit but days.
absl::StatusOr<absl::Duration> ParseAge(const std::string& written) {
  std::string text = absl::AsciiStrToLower(written);
  const bool in_days = text.ends_with('d');
  if (in_days) text.back() = 'h';
  absl::Duration age;
  const bool has_one_unit =
      text.find_first_not_of("0123456789.") >= text.size() - 1;
  // Whoever writes 6M means months, and must not lose all but six minutes.
  if (!has_one_unit || written.ends_with('M') ||
      !absl::ParseDuration(text, &age)) {
    return Invalid("--older-than takes a time such as 30d, 12h, 45m or 0, not ",
                   Quoted(written));
  }
  return in_days ? 24 * age : age;
}

class AdminPrune final : public Command {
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
    ARENA_ASSIGN_OR_RETURN(const absl::Duration age, ParseAge(age_));
    ARENA_ASSIGN_OR_RETURN(const AdminClient client,
                           AdminClient::Connect(admin_));
    v1::PruneRequest request;
    *request.mutable_before() =
        google::protobuf::util::TimeUtil::MillisecondsToTimestamp(
            absl::ToUnixMillis(std::max(absl::Now() - age, absl::UnixEpoch())));
    request.set_ladder(Printable(ladder_));
    ShowProgress("Pruning...");
    ARENA_ASSIGN_OR_RETURN(const v1::PruneResponse pruned,
                           client.Prune(request));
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

std::unique_ptr<Command> AdminPruneCommand() {
  return std::make_unique<AdminPrune>();
}

}  // namespace botarena::client
