#include "tests/server/worker/rig.h"

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "sdk/process/archive/archive.h"
#include "server/support/secrets.h"
#include "tests/support/fixtures.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

constexpr char kPrelude[] = R"py(
import errno, mmap, os, signal, sys, time
MIB = 1 << 20

def log(*words):
    print(*words, file=sys.stderr)

def attempt(function, *arguments):
    try:
        function(*arguments)
        log("done")
    except OSError as error:
        log(errno.errorcode[error.errno])
)py";

constexpr char kGetReady[] = R"py(
input()
print('{"ready": true}')
input()
)py";

constexpr char kPlayOn[] = R"py(
print('{"meanmax": {}}')
for frame in sys.stdin:
    print('{"meanmax": {}}')
)py";

constexpr char kPython[] = "/usr/bin/python3 -S main.py ";

}  // namespace

Program BotThat(const std::string& deed, const std::string& mark) {
  Program bot;
  bot.files["main.py"] = {absl::StrCat(kPrelude, kGetReady, deed, kPlayOn)};
  bot.recipe.set_run(kPython + mark);
  bot.recipe.set_protocol("json");
  return bot;
}

Program BuildThat(const std::string& deed, const std::string& mark) {
  Program upload;
  upload.files["main.py"] = {kPrelude + deed};
  upload.recipe.set_build(absl::StrCat("exec ", kPython, mark));
  upload.recipe.set_run("true");
  return upload;
}

std::string NewMark() { return absl::StrCat("mark", server::SecretSeed()); }

std::vector<pid_t> ProcessesMarked(const std::string& mark) {
  std::vector<pid_t> marked;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    pid_t pid;
    if (!absl::SimpleAtoi(entry.path().filename().native(), &pid)) continue;
    std::ifstream file(entry.path() / "cmdline");
    std::string words;
    std::getline(file, words);
    if (absl::StrContains(words, mark)) marked.push_back(pid);
  }
  return marked;
}

std::string StatusOf(pid_t pid, const std::string& field) {
  std::ifstream file(absl::StrCat("/proc/", pid, "/status"));
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(field + ":\t")) return line.substr(field.size() + 2);
  }
  return "";
}

pid_t AwaitProcess(const std::string& mark, const std::string& field,
                   const std::string& value) {
  pid_t found = 0;
  Await(value, [&] {
    for (const pid_t pid : ProcessesMarked(mark)) {
      if (StatusOf(pid, field) == value) found = pid;
    }
    return found != 0;
  });
  return found;
}

Rig::Rig(server::WorkerHost& worker_host, int core)
    : worker_(
          worker_host, core,
          [this](const std::string& id) {
            const std::lock_guard lock(mutex_);
            return artifacts_.at(id);
          },
          [this](work::Report report) {
            const std::lock_guard lock(mutex_);
            reports_.push_back(std::move(report));
            reported_.notify_one();
          }) {
  allowance_.set_memory_mb(96);
  allowance_.set_processes(12);
  allowance_.set_disk_mb(8);
  allowance_.set_seconds(240);
}

work::Report::Built Rig::Build(const Program& upload) {
  work::Order order;
  *order.mutable_build()->mutable_recipe() = upload.recipe;
  *order.mutable_build()->mutable_allowance() = allowance_;
  order.mutable_build()->set_source(Must(PackFiles(upload.files)));
  worker_.Take(std::move(order));
  return Receive().built();
}

void Rig::Seat(const std::string& game, const std::vector<Program>& programs) {
  work::Order order;
  work::Order::Match& match = *order.mutable_match();
  match.set_game(game);
  *match.mutable_allowance() = allowance_;
  for (const Program& program : programs) {
    work::Order::Match::Seat& seat = *match.add_seats();
    seat.set_seat_id(match.seats_size() - 1);
    seat.set_submission_id(NewMark());
    *seat.mutable_recipe() = program.recipe;
    const std::lock_guard lock(mutex_);
    artifacts_[seat.submission_id()] = Must(PackFiles(program.files));
  }
  worker_.Take(std::move(order));
}

void Rig::Begin(const std::vector<Program>& programs) {
  Seat("meanmax", programs);
  for (uint32_t seat = 0; seat < programs.size(); ++seat) {
    SendStart(seat);
    if (const work::Report::Answer answer = ReceiveAnswer();
        answer.has_move()) {
      throw std::runtime_error("not ready: " + answer.DebugString());
    }
  }
}

work::Report::Answer Rig::Ask(const v1::Start& start) {
  work::Order order;
  *order.mutable_turn()->add_starts() = start;
  worker_.Take(std::move(order));
  return ReceiveAnswer();
}

work::Report::Answer Rig::Ask(const v1::Frame& frame) {
  work::Order order;
  *order.mutable_turn()->add_frames() = frame;
  worker_.Take(std::move(order));
  return ReceiveAnswer();
}

v1::Move Rig::Play(uint32_t seat, Duration time) {
  SendFrame(seat, time);
  return ReceiveAnswer().move();
}

void Rig::End() {
  work::Order order;
  order.mutable_end();
  worker_.Take(std::move(order));
  if (!Receive().has_ended()) throw std::runtime_error("the job did not end");
}

void Rig::SendStart(uint32_t seat) {
  work::Order order;
  v1::Start& start = *order.mutable_turn()->add_starts();
  start.set_seat_id(seat);
  start.mutable_meanmax();
  worker_.Take(std::move(order));
}

void Rig::SendFrame(uint32_t seat, Duration time) {
  work::Order order;
  v1::Frame& frame = *order.mutable_turn()->add_frames();
  frame.set_seat_id(seat);
  frame.set_time_left_ms(ToMilliseconds(time));
  worker_.Take(std::move(order));
}

work::Report Rig::Receive() {
  std::unique_lock lock(mutex_);
  reported_.wait(lock, [this] { return !reports_.empty(); });
  work::Report report = std::move(reports_.front());
  reports_.pop_front();
  return report;
}

work::Report::Answer Rig::ReceiveAnswer() {
  const work::Report report = Receive();
  if (report.answers().answers_size() != 1) {
    throw std::runtime_error("no answer: " + report.DebugString());
  }
  return report.answers().answers(0);
}

}  // namespace botarena::test
