#include "sdk/match/own_games/arena_protocol.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "sdk/base/proto_json.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/options.h"
#include "sdk/match/results.h"

namespace botarena {
namespace {

using nlohmann::json;

constexpr int kLowestRank = 1000;

// A value in a message, which knows its place for the sake of errors.
class Field {
 public:
  explicit Field(json& message) : value_(&message) {}

  // A member that is null counts as absent.
  Field operator[](const char* key) const {
    const auto found = value_->find(key);
    return {found == value_->end() || found->is_null() ? nullptr : &*found,
            this, key, 0};
  }
  Field Item(size_t index) const {
    return {&(*value_)[index], this, nullptr, index};
  }

  bool is_given() const { return value_ != nullptr; }
  json& value() const { return *value_; }

  // Such as "ask[0].seat".
  std::string Name() const {
    if (parent_ == nullptr) return "";
    const std::string outer = parent_->Name();
    if (key_ == nullptr) return absl::StrCat(outer, "[", index_, "]");
    return absl::StrCat(outer, outer.empty() ? "" : ".", key_);
  }

  absl::Status MustBe(const auto&... what) const {
    return Invalid(Name(), " is ", Describe(), ", but must be ", what...);
  }

  absl::StatusOr<int> Whole(int low, int high) const {
    const double number =
        is_given() && value_->is_number() ? value_->get<double>() : NAN;
    if (number >= low && number <= high && number == std::trunc(number)) {
      return static_cast<int>(number);
    }
    return MustBe("a whole number from ", low, " to ", high);
  }

  // Empty if it is absent.
  absl::StatusOr<std::string> TakeText() const {
    if (!is_given()) return "";
    if (!value_->is_string()) return MustBe("a string");
    return std::move(value_->get_ref<std::string&>());
  }

 private:
  Field(json* value, const Field* parent, const char* key, size_t index)
      : value_(value), parent_(parent), key_(key), index_(index) {}

  std::string Describe() const {
    if (!is_given()) return "missing";
    if (value_->is_string()) return "a string";
    if (value_->is_object()) return "an object";
    if (value_->is_array())
      return "a list of " + Counted(value_->size(), "item");
    return value_->dump();
  }

  json* value_;
  const Field* parent_ = nullptr;
  const char* key_ = nullptr;
  size_t index_ = 0;
};

class MessageReader {
 public:
  explicit MessageReader(int seats) : seats_(seats) {}

  absl::StatusOr<RefereeMessage> Read(const Field& top) {
    if (CountKnown(
            top, {"ask", "out", "scores", "view", "secret_view", "end"}) == 0) {
      return Invalid(
          "it has neither ask nor end; logs belong on standard error");
    }
    v1::Step& step = message_.step;
    ARENA_RETURN_IF_ERROR(ForEach(top["ask"], &MessageReader::ReadAsk));
    ARENA_RETURN_IF_ERROR(ForEach(top["out"], &MessageReader::ReadOut));
    ARENA_RETURN_IF_ERROR(
        ForEachSeat(top["scores"], &MessageReader::ReadScore));
    if (const Field view = top["view"]; view.is_given()) {
      ARENA_RETURN_IF_ERROR(ReadView(view, *step.mutable_view()));
    }
    if (const Field view = top["secret_view"]; view.is_given()) {
      ARENA_RETURN_IF_ERROR(ReadView(view, *step.mutable_secret_view()));
    }
    if (const Field end = top["end"]; end.is_given()) {
      ARENA_RETURN_IF_ERROR(ReadEnd(end));
    }
    return std::move(message_);
  }

 private:
  using Reader = absl::Status (MessageReader::*)(const Field&);

  // Makes a remark on the first member of `object` that is not `known`.
  size_t CountKnown(const Field& object,
                    std::initializer_list<absl::string_view> known) {
    size_t count = 0;
    bool has_remark = false;
    for (const auto& member : object.value().items()) {
      if (std::ranges::count(known, member.key()) > 0) {
        ++count;
      } else if (!std::exchange(has_remark, true)) {
        const std::string name = object.Name();
        message_.remarks.push_back(absl::StrCat(
            name.empty() ? "it" : name, " has the unknown field ",
            Quoted(member.key()), ", which is ignored; the fields are ",
            absl::StrJoin(known, ", ")));
      }
    }
    return count;
  }

  absl::Status ForEach(const Field& list, Reader read) {
    if (!list.is_given()) return absl::OkStatus();
    if (!list.value().is_array()) return list.MustBe("a list");
    for (size_t i = 0; i < list.value().size(); ++i) {
      ARENA_RETURN_IF_ERROR((this->*read)(list.Item(i)));
    }
    return absl::OkStatus();
  }

  absl::Status ForEachSeat(const Field& list, Reader read) {
    if (list.is_given() &&
        (!list.value().is_array() || std::ssize(list.value()) != seats_)) {
      return list.MustBe("a list with an item for each of the ",
                         Counted(seats_, "seat"));
    }
    return ForEach(list, read);
  }

  absl::Status ReadAsk(const Field& item) {
    if (!item.value().is_object()) {
      return item.MustBe(R"(an object such as {"seat": 0, "input": "1 2\n"})");
    }
    CountKnown(item, {"seat", "input", "lines", "ms"});
    ARENA_ASSIGN_OR_RETURN(const int seat, item["seat"].Whole(0, seats_ - 1));
    if (std::ranges::count(message_.step.asks(), seat, &v1::Step::Ask::seat) >
        0) {
      return item["seat"].MustBe(
          "a seat that this message has not asked already");
    }
    v1::Step::Ask& ask = *message_.step.add_asks();
    ask.set_seat(seat);
    ARENA_ASSIGN_OR_RETURN(*ask.mutable_input(), item["input"].TakeText());
    ask.set_lines(1);
    if (const Field lines = item["lines"]; lines.is_given()) {
      ARENA_ASSIGN_OR_RETURN(const int count,
                             lines.Whole(0, kMostLinesOfAnAsk));
      ask.set_lines(count);
    }
    if (const Field ms = item["ms"]; ms.is_given()) {
      if (ms.value().is_number_float())
        ms.value() = std::ceil(ms.value().get<double>());
      ARENA_ASSIGN_OR_RETURN(const int time, ms.Whole(0, kLongestAskMs));
      ask.set_ms(time);
    }
    return absl::OkStatus();
  }

  absl::Status ReadOut(const Field& item) {
    if (!item.value().is_object()) {
      return item.MustBe(
          R"(an object such as {"seat": 0, "outcome": "lost", "reason": "it hit a wall"})");
    }
    CountKnown(item, {"seat", "outcome", "reason"});
    ARENA_ASSIGN_OR_RETURN(const int seat, item["seat"].Whole(0, seats_ - 1));
    ARENA_ASSIGN_OR_RETURN(const std::string name, item["outcome"].TakeText());
    const v1::Outcome outcome =
        name.empty() ? v1::OUTCOME_LOST
                     : ParseOutcome(name).value_or(v1::OUTCOME_VOID);
    if (outcome != v1::OUTCOME_LOST && outcome != v1::OUTCOME_ILLEGAL_MOVE) {
      return Invalid(item["outcome"].Name(),
                     R"( must be "lost" or "illegal_move")");
    }
    ARENA_ASSIGN_OR_RETURN(const std::string reason, item["reason"].TakeText());
    message_.out.push_back({seat, {outcome, Printable(reason)}});
    return absl::OkStatus();
  }

  absl::Status ReadScore(const Field& item) {
    const json& value = item.value();
    // A double would round 2^53 + 1 into the range.
    if (!value.is_number() ||
        std::abs(value.get<long double>()) > OptionSpec::kLargest) {
      return item.MustBe("a number from -2^53 to 2^53");
    }
    message_.step.add_scores(value.get<double>());
    return absl::OkStatus();
  }

  static absl::Status ReadView(const Field& field, v1::text::View& view) {
    if (!field.value().is_object())
      return field.MustBe(R"(an object such as {"text": "..."})");
    ARENA_ASSIGN_OR_RETURN(*view.mutable_text(), field["text"].TakeText());
    field.value().erase("text");
    if (!field.value().empty()) view.set_json(field.value().dump());
    return absl::OkStatus();
  }

  absl::Status ReadEnd(const Field& end) {
    if (!end.value().is_object()) return end.MustBe("an object, such as {}");
    CountKnown(end, {"ranks", "tags", "seat_tags"});
    RefereeMessage::End& read = message_.end.emplace();
    ARENA_RETURN_IF_ERROR(ForEachSeat(end["ranks"], &MessageReader::ReadRank));
    ARENA_RETURN_IF_ERROR(
        ForEachSeat(end["seat_tags"], &MessageReader::ReadSeatTags));
    return ReadTags(end["tags"], read.tags);
  }

  absl::Status ReadRank(const Field& item) {
    ARENA_ASSIGN_OR_RETURN(message_.end->ranks.emplace_back(),
                           item.Whole(1, kLowestRank));
    return absl::OkStatus();
  }

  absl::Status ReadSeatTags(const Field& item) {
    return ReadTags(item, message_.end->seat_tags.emplace_back());
  }

  // A tag that is no number, truth or string is kept as its JSON.
  static absl::Status ReadTags(const Field& field,
                               google::protobuf::Struct& tags) {
    if (!field.is_given() || field.value().is_null()) return absl::OkStatus();
    if (!field.value().is_object())
      return field.MustBe(R"(an object such as {"size": 20})");
    for (const auto& member : field.value().items()) {
      const json& value = member.value();
      google::protobuf::Value& tag = (*tags.mutable_fields())[member.key()];
      if (value.is_number()) {
        tag.set_number_value(value.get<double>());
      } else if (value.is_boolean()) {
        tag.set_bool_value(value.get<bool>());
      } else {
        tag.set_string_value(value.is_string() ? value.get<std::string>()
                                               : value.dump());
      }
    }
    return absl::OkStatus();
  }

  const int seats_;
  RefereeMessage message_;
};

std::string JsonString(const std::string& text) {
  return json(text).dump(-1, ' ', /*ensure_ascii=*/true,
                         json::error_handler_t::replace);
}

// The lines are written as the manual shows them, since a small referee may
// read them with scanf.
class ArenaProtocol final : public RefereeProtocol {
 public:
  explicit ArenaProtocol(v1::Setup setup) : setup_(std::move(setup)) {}

  Reaction OnStart() override {
    std::vector<std::string> options;
    for (const auto& [name, value] :
         OptionValues(setup_.options().begin(), setup_.options().end())) {
      options.push_back(
          absl::StrCat(JsonString(name), ": ", JsonString(value)));
    }
    return {absl::StrCat(
        R"({"start": {"protocol": 1, "seats": )", setup_.seats(),
        R"(, "seed": ")", setup_.seed(), R"(", "options": {)",
        absl::StrJoin(options, ", "), R"(}, "level": )",
        setup_.has_referee_level() ? JsonString(setup_.referee_level())
                                   : "null",
        "}}\n")};
  }

  Reaction OnAnswers(absl::Span<const SeatAnswer> answers) override {
    std::string line = R"({"answers": [)";
    for (const SeatAnswer& answer : answers) {
      absl::StrAppend(&line, &answer == answers.data() ? "" : ", ",
                      R"({"seat": )", answer.seat);
      if (answer.has_failed()) {
        absl::StrAppend(&line, R"(, "failed": ")", OutcomeName(answer.failure),
                        "\"}");
        continue;
      }
      const auto quote = [](std::string* out, const std::string& text) {
        *out += JsonString(text);
      };
      absl::StrAppend(&line, R"(, "lines": [)",
                      absl::StrJoin(answer.lines, ", ", quote),
                      R"(], "think_ms": )",
                      FormatNumber(ToMilliseconds(answer.think)), "}");
    }
    return {std::move(line) + "]}\n"};
  }

  absl::StatusOr<Reaction> OnLine(absl::string_view line) override {
    if (absl::StripAsciiWhitespace(line).empty()) return Reaction();
    ARENA_ASSIGN_OR_RETURN(RefereeMessage message,
                           ReadRefereeMessage(line, setup_.seats()));
    return Reaction{.message = std::move(message)};
  }

  bool is_strictly_in_turn() const override { return true; }

 private:
  const v1::Setup setup_;
};

}  // namespace

std::unique_ptr<RefereeProtocol> OpenArenaProtocol(const v1::Setup& setup) {
  return std::make_unique<ArenaProtocol>(setup);
}

absl::StatusOr<RefereeMessage> ReadRefereeMessage(absl::string_view line,
                                                  int seats) {
  ARENA_RETURN_IF_ERROR(CheckJsonDepth(line));
  json message = json::parse(line.begin(), line.end(), nullptr,
                             /*allow_exceptions=*/false);
  if (message.is_object()) return MessageReader(seats).Read(Field(message));
  if (absl::StartsWith(line, "{") &&
      (absl::StrContains(line, "NaN") || absl::StrContains(line, "Infinity"))) {
    return Invalid(
        "it holds NaN or Infinity, but scores and all other numbers must be "
        "finite");
  }
  return Invalid(
      "it is not a JSON object on one line; logs belong on standard error");
}

}  // namespace botarena
