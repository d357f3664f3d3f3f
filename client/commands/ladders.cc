#include "absl/strings/str_join.h"
#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "client/support/standings.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/clock.h"

namespace botarena::client {
namespace {

std::string DescribeTerms(const v1::Ladder& ladder) {
  if (ladder.retired()) return "nobody; retired";
  std::vector<std::string> terms;
  for (const int entry : ladder.admits()) {
    // As the config spells it.
    terms.push_back(entry == v1::ENTRY_UPLOAD ? "uploads" : EntryName(entry));
  }
  return absl::StrCat(
      absl::StrJoin(terms, ", "), ladder.fixed_level() ? "; fixed level" : "",
      ladder.has_closes() ? (ladder.closed() ? "; closed " : "; closes ") +
                                DescribeTime(ladder.closes())
                          : "");
}

class Ladders final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena ladders --server tls://arena.example.org:7420");
    flags.Switch("--all", all_,
                 "Also those that have left the server's config");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    v1::ListLaddersRequest request;
    request.set_with_retired(all_);
    ARENA_ASSIGN_OR_RETURN(const v1::LadderList list,
                           client.ListLadders(request));
    std::vector<std::vector<std::string>> rows = {
        {"ladder", "game", ">round", "clock", "admits", "options"}};
    for (const v1::Ladder& ladder : list.ladders()) {
      if (json_) PrintLadderJson(ladder);
      rows.push_back({ladder.name(), ladder.game(),
                      absl::StrCat(ladder.round()), FormatClock(ladder.clock()),
                      DescribeTerms(ladder),
                      DescribeOptions(ladder.options())});
    }
    if (json_) return absl::OkStatus();
    PrintTable(rows);
    for (const v1::Ladder& ladder : list.ladders()) {
      const std::string closing = DescribeClosingRound(ladder);
      if (!closing.empty()) Print(Printable(ladder.name()), ": ", closing);
    }
    return absl::OkStatus();
  }

 private:
  bool all_ = false;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> LaddersCommand() {
  return std::make_unique<Ladders>();
}

}  // namespace botarena::client
