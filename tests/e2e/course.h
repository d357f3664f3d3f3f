// A server whose ladders play tests/games/auction, with uploads that bid one
// number.
#pragma once

#include <gmock/gmock.h>

#include <map>

#include "absl/strings/str_cat.h"
#include "tests/e2e/people.h"
#include "tests/support/own_games.h"

namespace botarena::test {

// With rivals the highest bid wins, and alone the lowest.
class AuctionCourse : public ::testing::Test, public People {
 protected:
  AuctionCourse() { WriteAuction(folder(), "[bots]\nlow = './bidder.sh 0'\n"); }

  static std::string ConfigWith(const std::string& ladders) {
    return R"(
house_matches = 0
registration = "closed"
workers = { cores = 2, most_matches = 2 }
language = [{ name = "shell", extensions = [".sh"], run = "sh {main}" }]
)" + ladders;
  }
  static std::string LadderText(const std::string& name, int seats,
                                const std::string& more = "") {
    return absl::StrCat("[[ladder]]\nname = '", name,
                        "'\ngame = './auction'\nclosing_matches = 4\nseats = ",
                        seats, "\n", more, "\n");
  }

  // Throws unless the command succeeds.
  std::string Do(const Words& words) const {
    const Exit exit = Admin(words);
    if (exit.status != 0) throw std::runtime_error(exit.err);
    return exit.out;
  }

  const std::string& Token(const std::string& label) {
    if (!tokens_.contains(label)) tokens_[label] = TokenFor(label);
    return tokens_[label];
  }
  std::string Bidder(int bid) const {
    return folder().Write(
        absl::StrCat("bid", bid, ".sh"),
        absl::StrCat("while read -r _; do echo bidding >&2; echo ", bid,
                     "; done\n"));
  }
  Exit Submit(const std::string& label, const std::string& ladder, int bid) {
    return RunToEnd(
        As(Token(label), {"submit", ladder, "--name", "bot-" + label,
                          Bidder(bid), "--no-wait", "--json"}));
  }
  // Returns once they have been tried, and have played the matches that they
  // need.
  void AwaitUploads() const {
    Await("the uploads", [this] {
      return std::ranges::none_of(
          ParseLines(Do({"uploads", "--json"})), [](const auto& it) {
            return it["state"] == "queued" || it["state"] == "building" ||
                   it["on_trial"] == true ||
                   (it["state"] == "active" && it["matches"] < 2 &&
                    it["note"] == "");
          });
    });
  }
  nlohmann::json Board(const std::string& ladder) const {
    return Json({"leaderboard", ladder})[0];
  }

  std::map<std::string, std::string> tokens_;
};

}  // namespace botarena::test
