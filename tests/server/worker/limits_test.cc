// Bots that take too much, and what that does to the others.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <ostream>
#include <stop_token>
#include <string>
#include <thread>

#include "tests/server/worker/rig.h"
#include "tests/support/spawn.h"

namespace botarena::test {
namespace {

using namespace std::chrono_literals;
using server::WorkerHost;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

// Mean Max's time for a frame, with its bank.
constexpr Duration kUsualTime = 1050ms;

struct Excess {
  std::string name;
  std::string deed;
  v1::Outcome outcome;
  std::string in_match;
  std::string in_build = in_match;
};

void PrintTo(const Excess& excess, std::ostream* out) { *out << excess.name; }

constexpr char kOverMemory[] = "used more than 96 MiB of memory";
constexpr char kOverProcesses[] = "had more than 12 processes and threads";
constexpr char kOverDisk[] = "wrote more than 8 MiB of files";
constexpr char kLate[] = "did not move within 300ms";
constexpr char kSlow[] = "took more than 1s";

// Those that take memory give up at 1 GiB, in case the guard is broken.
const Excess kExcesses[] = {
    {"Allocates", "kept = [b'x' * MIB for _ in range(1024)]; time.sleep(300)",
     v1::OUTCOME_OUT_OF_MEMORY, kOverMemory},
    {"AllocatesALittleInEachOfItsProcesses", R"py(
os.fork(); os.fork()
kept = b"x" * (40 * MIB)
time.sleep(300))py",
     v1::OUTCOME_OUT_OF_MEMORY, kOverMemory},
    {"MapsSharedMemory", "kept = [mmap.mmap(-1, MIB) for _ in range(1024)]",
     v1::OUTCOME_OUT_OF_MEMORY, kOverMemory},
    {"Forks", R"py(
for _ in range(8):
    attempt(os.fork)
while True:
    pass)py",
     v1::OUTCOME_CRASHED, kOverProcesses},
    {"StartsThreads", R"py(
import _thread
try:
    for _ in range(1024):
        _thread.start_new_thread(time.sleep, (300,))
finally:
    time.sleep(300))py",
     v1::OUTCOME_CRASHED, kOverProcesses},
    {"WritesOneFile", R"py(
file = open("/tmp/large", "wb")
for _ in range(1024):
    file.write(bytes(MIB)))py",
     v1::OUTCOME_CRASHED, kOverDisk},
    {"MakesEmptyFiles", R"py(
for name in range(MIB):
    os.mknod(f"/tmp/{name}"))py",
     v1::OUTCOME_CRASHED, kOverDisk},
    {"PrintsOneLine", "while True: os.write(1, b'x' * 4096)",
     v1::OUTCOME_ILLEGAL_MOVE, "printed a line of more than 262144 bytes"},
    {"PrintsBlankLines", "while True: print(' ' * 4096)",
     v1::OUTCOME_ILLEGAL_MOVE, "printed more than 4194304 bytes",
     "printed more than 16 MiB"},
    {"Loops", "while True: pass", v1::OUTCOME_TIMEOUT, kLate, kSlow},
    {"LoopsInEightProcesses",
     "os.fork(); os.fork(); os.fork()\nwhile True: pass", v1::OUTCOME_TIMEOUT,
     kLate, kSlow},
    {"StopsItself", "os.kill(0, signal.SIGSTOP)", v1::OUTCOME_TIMEOUT, kLate,
     kSlow},
    {"KillsItself", "os.kill(0, signal.SIGKILL)", v1::OUTCOME_CRASHED,
     "was killed by signal 9"},
    {"Exits", "sys.exit(3)", v1::OUTCOME_CRASHED, "exited with status 3"}};

class Limit : public ::testing::TestWithParam<Excess> {
 protected:
  std::unique_ptr<WorkerHost> worker_host_ = Must(WorkerHost::Open());
  Rig rig_{*worker_host_};
  std::string mark_ = NewMark();
};

// Plays on another core until `stop`. Returns the last move.
v1::Move KeepPlaying(Rig& rig, const std::stop_token& stop) {
  v1::Move move;
  do {
    move = rig.Play(0, kUsualTime);
  } while (!move.has_resign() && !stop.stop_requested());
  return move;
}

TEST_P(Limit, EndsTheSeatWhileItsRivalAndANeighbourPlayOn) {
  const Excess& excess = GetParam();
  Rig neighbour(*worker_host_, /*core=*/1);
  neighbour.Begin({BotThat("")});
  rig_.Begin({BotThat(excess.deed, mark_), BotThat("")});
  v1::Move neighbours_last;
  std::jthread playing([&](const std::stop_token& stop) {
    neighbours_last = KeepPlaying(neighbour, stop);
  });

  const bool late = excess.outcome == v1::OUTCOME_TIMEOUT;
  const v1::Move move = rig_.Play(0, late ? 300ms : kAmpleTime);
  EXPECT_EQ(move.resign().outcome(), excess.outcome) << move.log();
  EXPECT_THAT(move.resign().reason(),
              StartsWith("the program " + excess.in_match));
  EXPECT_THAT(ProcessesMarked(mark_), IsEmpty());
  EXPECT_TRUE(rig_.Play(1, kUsualTime).has_meanmax());
  playing = {};
  EXPECT_TRUE(neighbours_last.has_meanmax()) << neighbours_last.DebugString();
}

TEST_P(Limit, FailsTheBuild) {
  const Excess& excess = GetParam();
  if (excess.outcome == v1::OUTCOME_TIMEOUT) rig_.allowance().set_seconds(1);
  const work::Report::Built built = rig_.Build(BuildThat(excess.deed, mark_));
  EXPECT_FALSE(built.succeeded());
  EXPECT_EQ(built.fault(), "");
  EXPECT_THAT(built.log(), HasSubstr("arena: the build " + excess.in_build));
  EXPECT_LT(built.log().size(), 65 * 1024);
  EXPECT_THAT(ProcessesMarked(mark_), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Sandbox, Limit, ::testing::ValuesIn(kExcesses),
                         ::testing::PrintToStringParamName());

class Turns : public Limit {};

TEST_F(Turns, ABotMayUseMostOfEachAllowance) {
  rig_.Begin({BotThat(R"py(
import _thread
reserved = mmap.mmap(-1, 1024 * MIB, mmap.MAP_PRIVATE)
kept = b"x" * (64 * MIB)
open("/tmp/notes", "wb").write(bytes(7 * MIB))
for _ in range(11):
    _thread.start_new_thread(time.sleep, (300,))
time.sleep(0.2))py")});
  const v1::Move move = rig_.Play(0);
  EXPECT_TRUE(move.has_meanmax()) << move.DebugString();
}

TEST_F(Turns, AFloodOfLogsIsCutAndHoldsNothingUp) {
  rig_.Begin({BotThat("os.write(2, b'\\xff' * 32 * MIB); log('the end')")});
  const v1::Move move = rig_.Play(0);
  EXPECT_TRUE(move.has_meanmax());
  EXPECT_THAT(move.log(), AllOf(StartsWith("[...]"), EndsWith("the end\n"),
                                SizeIs(::testing::Le(64 * 1024))));
}

TEST_F(Turns, AllOfABotsProcessesAreStoppedWhileItsRivalThinks) {
  rig_.Begin({BotThat(R"py(
for _ in range(3):
    if os.fork() == 0:
        while True:
            pass)py",
                      mark_),
              BotThat("time.sleep(300)")});
  ASSERT_TRUE(rig_.Play(0).has_meanmax());
  rig_.SendFrame(1);
  Await("all four to stop", [&] {
    return std::ranges::count_if(ProcessesMarked(mark_), [](pid_t pid) {
             return StatusOf(pid, "State") == "T (stopped)";
           }) == 4;
  });
  // It interrupts the rival, too.
  rig_.End();
  EXPECT_THAT(ProcessesMarked(mark_), IsEmpty());
}

}  // namespace
}  // namespace botarena::test
