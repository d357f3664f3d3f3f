#include "sdk/match/own_games/program_rules.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/match/own_games/referee_run.h"
#include "sdk/match/results.h"
#include "sdk/match/transcript.h"

namespace botarena {
namespace {

constexpr size_t kMostRemarks = 10;

// Why `move` is no answer of that many lines, if it is not.
std::optional<std::string> DescribeMisfit(const v1::Move& move, int wanted) {
  const auto& lines = move.text().lines();
  if (wanted != kAllLines && lines.size() != wanted) {
    return absl::StrCat("the move has ", Counted(lines.size(), "line"),
                        " under `text`, and the referee asked for ", wanted);
  }
  for (const std::string& line : lines) {
    if (absl::StrContains(line, '\n'))
      return "a line of the move has a newline in it";
  }
  return std::nullopt;
}

class OwnGameRules final : public Rules {
 public:
  OwnGameRules(const OwnGame& game, const v1::Setup& setup, Waiting waiting)
      : game_(game),
        run_task_(std::move(waiting.run)),
        run_(
            std::make_shared<RefereeRun>(game, setup, std::move(waiting.stop))),
        record_(RecordBefore(game, setup)),
        seats_(setup.seats()) {
    position_.seats.resize(setup.seats());
    Await([](RefereeRun& run) { return run.Start(); });
  }

  absl::StatusOr<const Position*> Poll() override {
    ARENA_RETURN_IF_ERROR(status_);
    return is_waiting_ ? nullptr : &position_;
  }

  void Step(absl::Span<const Answer> answers) override {
    for (size_t seat = 0; seat < answers.size(); ++seat) {
      const SeatEnd* end = answers[seat].end;
      if (end != nullptr && !position_.seats[seat].end) Fail(seat, *end);
    }
    std::vector<SeatAnswer> told;
    for (const auto& [seat, lines] : asked_)
      told.push_back(Tell(seat, lines, answers[seat]));
    Await([told = std::move(told)](RefereeRun& run) mutable {
      return run.Answer(std::move(told));
    });
  }

  void Abandon() override {
    if (run_ == nullptr) return;
    run_->Stop();
    // Letting go of the run waits for its process.
    run_task_([run = std::move(run_)] {}, nullptr);
  }

  MoveLimits move_limits() const override {
    return {.move_bytes = 2 << 20, .seat_bytes = 8 << 20};
  }
  RulesReport Report() const override { return report_; }

  void WriteStart(int /*seat*/, v1::Start& start) const override {
    cursor_.WriteStart(start);
  }
  void WriteFrame(int seat, v1::Frame& frame) const override {
    cursor_.WriteFrame(seat, frame);
  }
  v1::View View(Sight sight) const override { return cursor_.View(sight); }

  void WriteRecord(v1::Record& record) const override {
    record = record_;
    record.set_frames(cursor_.frame());
  }

  void WriteResults(v1::Record& record) const override {
    // Lower is better.
    std::vector<std::pair<bool, double>> places;
    const bool higher_is_better = game_.facts().higher_is_better;
    for (int seat = 0; seat < record.seats_size(); ++seat) {
      const double score = cursor_.scores()[seat];
      places.emplace_back(HasFailed(seat, record.seats(seat).result()),
                          higher_is_better ? -score : score);
    }
    for (int seat = 0; seat < record.seats_size(); ++seat) {
      v1::SeatResult& result = *record.mutable_seats(seat)->mutable_result();
      const auto ahead = std::ranges::count_if(
          places, [&](auto place) { return place < places[seat]; });
      result.set_rank(end_.ranks.empty() ? 1 + static_cast<int>(ahead)
                                         : end_.ranks[seat]);
      if (seats_[seat].ended_at_last_frame)
        result.set_frame(seats_[seat].last_frame);
      if (!end_.seat_tags.empty())
        *result.mutable_details() = end_.seat_tags[seat];
      // Alone, a bot could otherwise stop early to keep its score low.
      const bool has_score = places.size() > 1 ||
                             result.outcome() == v1::OUTCOME_FINISHED ||
                             (higher_is_better && !places[seat].first);
      SetScore(has_score ? cursor_.scores()[seat] : 0, result);
    }
    if (!end_.tags.fields().empty()) *record.mutable_tags() = end_.tags;
  }

 private:
  struct Seat {
    // What it has been told, and is sent with its next frame.
    std::string input;
    // It is out, and not by the referee's word.
    bool has_failed = false;
    // The frame of its last answer, and whether it went out in that one.
    int last_frame = 0;
    bool ended_at_last_frame = false;
  };

  static v1::Record RecordBefore(const OwnGame& game, const v1::Setup& setup) {
    v1::Record record;
    *record.mutable_setup() = setup;
    record.set_rules_version(game.facts().rules_version);
    *record.mutable_own_game() = InfoOf(game.facts());
    return record;
  }

  bool HasFailed(int seat, const v1::SeatResult& result) const {
    return seats_[seat].has_failed ||
           result.outcome() == v1::OUTCOME_ILLEGAL_MOVE ||
           result.outcome() != position_.seats[seat].end->outcome;
  }

  void Fail(size_t seat, SeatEnd end) {
    seats_[seat].has_failed = true;
    position_.seats[seat].end = std::move(end);
  }

  SeatAnswer Tell(int seat, int wanted, const Answer& answer) {
    if (answer.move != nullptr) {
      std::optional<std::string> misfit = DescribeMisfit(*answer.move, wanted);
      const auto& lines = answer.move->text().lines();
      if (!misfit) return {seat, {lines.begin(), lines.end()}, answer.think};
      Fail(seat, {v1::OUTCOME_ILLEGAL_MOVE, *std::move(misfit)});
    }
    const std::optional<SeatEnd>& end = position_.seats[seat].end;
    return {.seat = seat,
            .failure = end ? end->outcome : v1::OUTCOME_UNSPECIFIED};
  }

  void Await(auto ask) {
    is_waiting_ = true;
    const auto reply = std::make_shared<RefereeRun::Reply>();
    run_task_([run = run_, reply,
               ask = std::move(ask)]() mutable { *reply = ask(*run); },
              [this, reply] { Take(std::move(*reply)); });
  }

  void Take(RefereeRun::Reply reply) {
    is_waiting_ = false;
    report_.log += reply.report.log;
    report_.suspects = std::move(reply.report.suspects);
    if (!reply.report.fault.ok()) report_.fault = reply.report.fault;
    if (reply.culprit) {
      Fail(*reply.culprit,
           {v1::OUTCOME_ILLEGAL_MOVE, "its answer made the referee fail"});
    }
    status_ = reply.message.status();
    if (!status_.ok()) return;
    const int number = record_.steps_size() + 1;
    for (const std::string& remark : reply.message->remarks) {
      if (report_.remarks.size() == kMostRemarks ||
          !remarked_.insert(remark).second)
        continue;
      report_.remarks.emplace_back(
          AtMessage(number, Invalid(remark)).message());
    }
    status_ = AtMessage(number, Apply(*std::move(reply.message)));
    if (status_.ok()) return;
    report_.fault = status_;
    for (int seat = 0; seat < std::ssize(seats_); ++seat) {
      if (seats_[seat].has_failed) report_.suspects.push_back(seat);
    }
  }

  absl::Status Apply(RefereeMessage message) {
    if (record_.steps_size() > kMaxSteps) {
      return Invalid("the match has passed the limit of ", kMaxSteps,
                     " steps; end it sooner, also when seats have failed");
    }
    for (RefereeMessage::Out& out : message.out) {
      if (out.end.reason.empty()) out.end.reason = "the referee put it out";
      if (position_.seats[out.seat].end) continue;
      position_.seats[out.seat].end = std::move(out.end);
      seats_[out.seat].ended_at_last_frame = out.is_belated;
    }
    if (message.end) message.step.clear_asks();
    ARENA_RETURN_IF_ERROR(PrepareAsks(message.step));
    transcript_bytes_ += message.step.ByteSizeLong();
    ARENA_RETURN_IF_ERROR(CheckSize("the match, with all its inputs and views,",
                                    transcript_bytes_, kMaxTranscriptBytes));
    *record_.add_steps() = std::move(message.step);
    cursor_.Next();
    position_.over = message.end.has_value();
    for (int index = 0; Position::Seat & seat : position_.seats) {
      const v1::Step::Ask* ask = cursor_.AskOf(index);
      seat.is_asked = ask != nullptr;
      if (seat.is_asked) seats_[index].last_frame = cursor_.frame() + 1;
      seat.time.reset();
      if (ask != nullptr && ask->has_ms())
        seat.time = std::chrono::milliseconds(ask->ms());
      seat.score = cursor_.scores()[index++];
      if (position_.over && !seat.end) seat.end = {v1::OUTCOME_FINISHED};
    }
    if (message.end) end_ = *std::move(message.end);
    return absl::OkStatus();
  }

  // Leaves only the asks that a bot is sent, each with all that it has been
  // told.
  absl::Status PrepareAsks(v1::Step& step) {
    asked_.clear();
    int kept = 0;
    for (int i = 0; i < step.asks_size(); ++i) {
      v1::Step::Ask& ask = *step.mutable_asks(i);
      asked_.emplace_back(ask.seat(), ask.lines());
      if (position_.seats[ask.seat()].end) continue;
      std::string& input = seats_[ask.seat()].input;
      input += ask.input();
      ARENA_RETURN_IF_ERROR(CheckInputSize(ask.seat(), input));
      if (ask.lines() == 0) continue;
      if (!input.empty() && input.back() != '\n') input += '\n';
      ask.set_input(std::exchange(input, ""));
      step.mutable_asks()->SwapElements(kept++, i);
    }
    step.mutable_asks()->DeleteSubrange(kept, step.asks_size() - kept);
    return absl::OkStatus();
  }

  const OwnGame& game_;
  const Waiting::Runner run_task_;
  // Shared with the task that waits for it.
  std::shared_ptr<RefereeRun> run_;
  bool is_waiting_ = false;
  absl::Status status_;
  RulesReport report_;
  std::set<std::string> remarked_;
  v1::Record record_;
  TranscriptCursor cursor_{record_};
  size_t transcript_bytes_ = 0;
  std::vector<Seat> seats_;
  // The seat and the lines of each of the referee's last asks.
  std::vector<std::pair<int, int>> asked_;
  Position position_;
  RefereeMessage::End end_;
};

}  // namespace

std::unique_ptr<Rules> ProgramRules(const OwnGame& game, const v1::Setup& setup,
                                    Waiting waiting) {
  return std::make_unique<OwnGameRules>(game, setup, std::move(waiting));
}

}  // namespace botarena
