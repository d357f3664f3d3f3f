#include "client/support/bot_tags.h"

#include <cmath>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

using google::protobuf::Struct;

constexpr size_t kMostTags = 100;
constexpr size_t kLongestTag = 100;

void ReadTag(absl::string_view text, Struct& tags) {
  const size_t equals = text.find('=');
  if (equals == text.npos) return;
  const std::string key = Printable(
      absl::StripAsciiWhitespace(text.substr(0, equals)), kLongestTag);
  if (key.empty() ||
      (tags.fields().size() == kMostTags && !tags.fields().contains(key)))
    return;
  const absl::string_view value =
      absl::StripAsciiWhitespace(text.substr(equals + 1));
  google::protobuf::Value& tag = (*tags.mutable_fields())[key];
  if (double number = 0;
      absl::SimpleAtod(value, &number) && std::isfinite(number)) {
    tag.set_number_value(number);
  } else {
    tag.set_string_value(Printable(value, kLongestTag));
  }
}

}  // namespace

class BotTags::ReadingBot final : public Bot {
 public:
  ReadingBot(std::unique_ptr<Bot> bot, Struct& of_match, Struct& of_seat)
      : bot_(std::move(bot)), of_match_(of_match), of_seat_(of_seat) {}

  bool has_handshake() const override { return bot_->has_handshake(); }
  absl::Status host_fault() const override { return bot_->host_fault(); }
  std::optional<v1::Move> Begin(const v1::Start& start) override {
    return bot_->Begin(start);
  }

  v1::Move Play(const v1::Frame& frame) override {
    v1::Move move = bot_->Play(frame);
    if (!absl::StrContains(move.log(), "DATA]")) return move;
    for (absl::string_view line : absl::StrSplit(move.log(), '\n')) {
      if (absl::ConsumePrefix(&line, "[TDATA]")) ReadTag(line, of_match_);
      if (absl::ConsumePrefix(&line, "[PDATA]")) ReadTag(line, of_seat_);
    }
    return move;
  }

 private:
  std::unique_ptr<Bot> bot_;
  Struct& of_match_;
  Struct& of_seat_;
};

BotTags::BotTags(std::vector<LocalSeat>& seats) : of_seats_(seats.size()) {
  for (size_t seat = 0; seat < seats.size(); ++seat) {
    seats[seat].make = [this, seat, make = std::move(seats[seat].make)] {
      return std::make_unique<ReadingBot>(make(), of_match_, of_seats_[seat]);
    };
  }
}

void BotTags::AddTo(v1::Record& record) const {
  for (const auto& tag : of_match_.fields())
    record.mutable_tags()->mutable_fields()->insert(tag);
  for (int seat = 0; seat < record.seats_size(); ++seat) {
    for (const auto& tag : of_seats_[seat].fields())
      record.mutable_seats(seat)
          ->mutable_result()
          ->mutable_details()
          ->mutable_fields()
          ->insert(tag);
  }
}

}  // namespace botarena::client
