// The tags that bots print on standard error, as psyleague reads them.
#pragma once

#include <vector>

#include "sdk/match/local_match.h"

namespace botarena::client {

// Collects "[TDATA] key = value" for the match, and "[PDATA] key = value" for
// the seat, as they come, since a long log loses its beginning.
class BotTags {
 public:
  // Makes the bots of `seats` tell this object, which must outlive them.
  explicit BotTags(std::vector<LocalSeat>& seats);

  // A key that the game has given keeps the game's value.
  void AddTo(v1::Record& record) const;

 private:
  class ReadingBot;

  google::protobuf::Struct of_match_;
  std::vector<google::protobuf::Struct> of_seats_;
};

}  // namespace botarena::client
