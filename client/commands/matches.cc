#include <algorithm>
#include <limits>

#include "client/command.h"
#include "client/support/json_output.h"
#include "client/support/output.h"
#include "sdk/cpp/internal/join_flags.h"
#include "sdk/cpp/internal/report.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/results.h"

namespace botarena::client {
namespace {

class Matches final : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Example("arena matches --bot me --outcome lost");
    flags.Text("--ladder", "NAME", *request_.mutable_ladder(),
               "Only on this ladder");
    flags.Text("--bot", "NAME", *request_.mutable_bot(), "Only with this bot");
    flags.Text("--outcome", "O", outcome_,
               "Only where a seat, or that bot's, ended so");
    flags.Count("--limit", limit_, 1, std::numeric_limits<int>::max(),
                "The newest so many (20)");
    flags.Switch("--live", live_, "Those that are running instead");
    DeclareServer(flags, server_);
    DeclareJson(flags, json_);
  }

  absl::Status Run() override {
    if (!outcome_.empty()) {
      ARENA_ASSIGN_OR_RETURN(const v1::Outcome outcome, ParseOutcome(outcome_));
      request_.set_outcome(outcome);
    }
    request_.set_live(live_);
    ARENA_ASSIGN_OR_RETURN(const Client client, Client::Connect(server_));
    std::vector<std::vector<std::string>> rows = {
        {"match", "ended", "ladder", "result"}};
    do {
      request_.set_limit(std::min(limit_, kLargestPage));
      ARENA_ASSIGN_OR_RETURN(const v1::MatchList page,
                             client.ListMatches(request_));
      for (const v1::Match& match : page.matches()) {
        if (json_) {
          PrintMatchJson(match);
        } else {
          rows.push_back({match.id(),
                          match.has_ended() ? DescribeTime(match.ended()) : "-",
                          match.ladder(), DescribeMatch(match)});
        }
      }
      limit_ -= page.matches_size();
      request_.set_page_token(page.next_page_token());
    } while (limit_ > 0 && !request_.page_token().empty());
    if (!json_) rows.size() > 1 ? PrintTable(rows) : Print("No matches.");
    return absl::OkStatus();
  }

 private:
  v1::ListMatchesRequest request_;
  std::string outcome_;
  int limit_ = 20;
  bool live_ = false;
  std::string server_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MatchesCommand() {
  return std::make_unique<Matches>();
}

}  // namespace botarena::client
