#include "sdk/match/referee.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "sdk/base/text.h"
#include "sdk/match/results.h"

namespace botarena {
namespace {

using google::protobuf::io::CodedInputStream;
using google::protobuf::io::CodedOutputStream;

SeatEnd EndOf(const v1::Resignation& resignation) {
  const std::string reason = Printable(resignation.reason());
  switch (resignation.outcome()) {
    case v1::OUTCOME_CRASHED:
    case v1::OUTCOME_TIMEOUT:
    case v1::OUTCOME_ILLEGAL_MOVE:
    case v1::OUTCOME_OUT_OF_MEMORY:
      return {resignation.outcome(), reason};
    default:
      // The site sends this for a person who plays by hand.
      if (reason == "the player gave up") return {v1::OUTCOME_LOST, reason};
      return {
          v1::OUTCOME_LOST,
          absl::StrCat("the bot gave up", reason.empty() ? "" : ": ", reason)};
  }
}

// Leaves only the game's own field, as a record keeps it.
void KeepOnlyGameField(v1::Move& move) {
  move.clear_seat_id();
  move.clear_frame();
  move.clear_log();
}

// Why `move` is too large, if it is.
std::optional<std::string> DescribeExcessSize(const v1::Move& move,
                                              size_t earlier_bytes,
                                              const MoveLimits& limits) {
  const size_t size = move.ByteSizeLong();
  if (size > limits.move_bytes) {
    return absl::StrCat("the move has ", size, " bytes; the limit is ",
                        limits.move_bytes);
  }
  if (earlier_bytes + size > limits.seat_bytes) {
    return absl::StrCat("the moves together pass the limit of ",
                        limits.seat_bytes, " bytes");
  }
  return std::nullopt;
}

// `move` has been measured, and has not changed since.
void PackMove(const v1::Move& move, std::string& packed) {
  const int size = move.GetCachedSize();
  const size_t begin = packed.size();
  packed.resize(begin + CodedOutputStream::VarintSize32(size) + size);
  move.SerializeWithCachedSizesToArray(CodedOutputStream::WriteVarint32ToArray(
      size, reinterpret_cast<uint8_t*>(&packed[begin])));
}

// Leaves out unknown fields, to which a later release might give a meaning.
void UnpackMoves(absl::string_view packed, v1::Record::Seat& seat) {
  // Moves already found to have no unknown fields. The search is slow, and most
  // games have few different moves.
  absl::flat_hash_set<absl::string_view> known;
  CodedInputStream input(reinterpret_cast<const uint8_t*>(packed.data()),
                         static_cast<int>(packed.size()));
  for (int size = 0; input.ReadVarintSizeAsInt(&size); input.Skip(size)) {
    const absl::string_view bytes =
        packed.substr(input.CurrentPosition(), size);
    v1::Move& move = *seat.add_moves();
    move.ParseFromArray(bytes.data(), size);
    if (known.contains(bytes)) continue;
    move.DiscardUnknownFields();
    if (move.ByteSizeLong() == bytes.size()) known.insert(bytes);
  }
}

}  // namespace

Referee::Referee(std::unique_ptr<Rules> rules, const v1::Clock& clock,
                 std::vector<Seating> seatings, LogLimits log_limits)
    : rules_(std::move(rules)), clock_(clock), log_(log_limits) {
  for (Seating& seating : seatings) {
    const SeatClock seat_clock(clock, seating.timing);
    seats_.push_back({.seating = std::move(seating), .clock = seat_clock});
  }
  // A level may be over before its first frame.
  TakePosition();
}

Referee::Due Referee::DueTo(int seat) const {
  if (IsOut(seat)) return Due::kNothing;
  const Phase phase = seats_[seat].phase;
  return phase == Phase::kStartDue   ? Due::kStart
         : phase == Phase::kFrameDue ? Due::kFrame
                                     : Due::kNothing;
}

void Referee::SendStart(int seat, Instant now, v1::Start& start) {
  seats_[seat].phase = Phase::kGettingReady;
  seats_[seat].clock.Start(0, now);
  WriteStart(seat, start);
}

void Referee::SendFrame(int seat, Instant now, v1::Frame& frame) {
  StartThinking(seat, now);
  WriteFrame(seat, now, frame);
}

void Referee::StartThinking(int seat, Instant now) {
  seats_[seat].phase = Phase::kThinking;
  seats_[seat].clock.Start(static_cast<int>(seats_[seat].think_us.size()) + 1,
                           now, position_->seats[seat].time);
}

void Referee::WriteStart(int seat, v1::Start& start) const {
  start.set_seat(seat);
  start.set_random_seed(seats_[seat].seating.random_seed);
  *start.mutable_clock() = clock_;
  rules_->WriteStart(seat, start);
}

void Referee::WriteFrame(int seat, Instant now, v1::Frame& frame) const {
  frame.set_number(frame_);
  frame.set_score(NearestWhole(position_->seats[seat].score));
  seats_[seat].clock.Write(now, frame);
  rules_->WriteFrame(seat, frame);
}

bool Referee::OwesMove(int seat) const {
  return !IsOut(seat) && seats_[seat].phase == Phase::kThinking;
}

void Referee::OnReady(int seat, Instant now) {
  Seat& own = seats_[seat];
  if (own.end || own.phase != Phase::kGettingReady) return;
  if (!TimeOutIfLate(own, now)) {
    own.clock.Stop(now);
    own.phase = Phase::kWaiting;
  }
  Advance();
}

v1::MoveFate Referee::OnMove(int seat, const v1::Move& move, Instant now) {
  return TakeAnswer(seat, move.frame(), move, now);
}

void Referee::PlayUnseen(int seat, const v1::Move& move) {
  StartThinking(seat, Instant());
  TakeAnswer(seat, frame_, move, Instant());
}

v1::MoveFate Referee::TakeAnswer(int seat, int frame, const v1::Move& move,
                                 Instant now) {
  Seat& own = seats_[seat];
  if (own.end) return v1::MOVE_FATE_LATE;
  const bool answers = own.phase == Phase::kThinking && frame == frame_;
  if (answers || move.has_resign()) log_.Add(seat, frame_, move.log());
  // A runner's report of a timeout is late by nature, and says more than ours.
  const bool reports_timeout = move.resign().outcome() == v1::OUTCOME_TIMEOUT;
  if (!reports_timeout && TimeOutIfLate(own, now)) {
    Advance();
    return v1::MOVE_FATE_LATE;
  }
  if (move.has_resign()) {
    Remove(seat, EndOf(move.resign()));
    return v1::MOVE_FATE_ON_TIME;
  }
  if (!answers) {
    const int answered = own.move ? frame_ : own.last_frame;
    return frame >= 1 && frame <= answered ? v1::MOVE_FATE_REPEATED
                                           : v1::MOVE_FATE_WRONG_FRAME;
  }

  own.think = own.clock.Stop(now);
  own.phase = Phase::kWaiting;
  KeepOnlyGameField(own.move.emplace(move));
  if (std::optional<std::string> excess =
          DescribeExcessSize(*own.move, own.moves.size(), move_limits_)) {
    own.move.reset();
    End(own, {v1::OUTCOME_ILLEGAL_MOVE, *std::move(excess)});
  }
  const bool overran = own.clock.overran();
  Advance();
  return overran ? v1::MOVE_FATE_OVERRAN : v1::MOVE_FATE_ON_TIME;
}

void Referee::OnTime(Instant now) {
  for (Seat& seat : seats_) {
    if (!seat.seating.timing.timed_by_runner) TimeOutIfLate(seat, now);
  }
  Advance();
}

void Referee::Remove(int seat, SeatEnd end) {
  if (IsOut(seat)) return;
  End(seats_[seat], std::move(end));
  Advance();
}

void Referee::Void(const std::string& reason) {
  if (over()) return;
  voided_ = true;
  rules_->Abandon();
  for (Seat& seat : seats_) End(seat, {v1::OUTCOME_VOID, reason});
}

void Referee::Recall(int seat) {
  Seat& own = seats_[seat];
  own.clock.Cancel();
  if (own.phase == Phase::kGettingReady) own.phase = Phase::kStartDue;
  if (own.phase == Phase::kThinking) own.phase = Phase::kFrameDue;
}

v1::View Referee::View() const {
  v1::View view = rules_->View(over() ? Sight::kEverything : Sight::kSeats);
  for (const Seat& seat : seats_) {
    const bool moved = view.frame() > 0 && seat.last_frame == view.frame();
    view.add_think_ms(moved ? seat.think_us.back() / 1000.0 : 0);
  }
  return view;
}

v1::Record Referee::Record() const {
  v1::Record record = RecordWithoutMoves();
  for (int i = 0; i < seats(); ++i) {
    v1::Record::Seat& recorded = *record.mutable_seats(i);
    recorded.mutable_moves()->Reserve(recorded.think_us_size());
    UnpackMoves(seats_[i].moves, recorded);
  }
  return record;
}

v1::Record Referee::RecordWithoutMoves() const {
  v1::Record record;
  rules_->WriteRecord(record);
  *record.mutable_clock() = clock_;
  for (const Seat& seat : seats_) {
    v1::Record::Seat& recorded = *record.add_seats();
    recorded.set_random_seed(seat.seating.random_seed);
    recorded.mutable_think_us()->Add(seat.think_us.begin(),
                                     seat.think_us.end());
    v1::SeatResult& result = *recorded.mutable_result();
    result.set_bot(seat.seating.bot);
    result.set_version(seat.seating.version);
    result.set_frame(seat.end_frame);
    if (seat.end) {
      result.set_outcome(seat.end->outcome);
      result.set_reason(seat.end->reason);
    }
  }
  if (!voided_) rules_->WriteResults(record);
  return record;
}

bool Referee::TimeOutIfLate(Seat& seat, Instant now) {
  if (now <= seat.clock.deadline()) return false;
  End(seat, {v1::OUTCOME_TIMEOUT, seat.clock.DescribeTimeout()});
  return true;
}

void Referee::End(Seat& seat, SeatEnd end) const {
  seat.end = std::move(end);
  seat.end_frame = frame_;
  seat.clock.Cancel();
}

void Referee::Advance() {
  const auto is_done = [](const Seat& seat) {
    return seat.end || seat.phase == Phase::kWaiting;
  };
  while (!voided_ && TakePosition() && !over() &&
         std::ranges::all_of(seats_, is_done)) {
    if (frame_ == positions_) {
      Step();
      continue;
    }
    ++frame_;
    for (int i = 0; i < seats(); ++i) {
      if (position_->seats[i].is_asked) seats_[i].phase = Phase::kFrameDue;
    }
  }
}

bool Referee::TakePosition() {
  if (position_ != nullptr) return true;
  const absl::StatusOr<const Position*> position = rules_->Poll();
  if (!position.ok()) Void(Printable(position.status().message(), 1000));
  position_ = position.value_or(nullptr);
  if (position_ == nullptr) return false;
  ++positions_;
  for (int i = 0; i < seats(); ++i) {
    const std::optional<SeatEnd>& end = position_->seats[i].end;
    if (end && !IsOut(i)) End(seats_[i], *end);
  }
  return true;
}

void Referee::Step() {
  absl::InlinedVector<Answer, 4> answers;
  for (const Seat& seat : seats_) {
    answers.push_back({seat.move ? &*seat.move : nullptr, seat.think,
                       seat.end ? &*seat.end : nullptr});
  }
  position_ = nullptr;
  rules_->Step(answers);
  for (Seat& seat : seats_) {
    if (!seat.move) continue;
    PackMove(*seat.move, seat.moves);
    seat.think_us.push_back(static_cast<uint32_t>(std::min<int64_t>(
        seat.think.count(), std::numeric_limits<uint32_t>::max())));
    seat.last_frame = frame_;
    seat.move.reset();
  }
}

}  // namespace botarena
