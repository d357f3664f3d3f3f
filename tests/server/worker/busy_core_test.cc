// What a bot is charged when other programs want its core.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "sdk/process/process.h"
#include "sdk/process/program.h"
#include "tests/server/worker/rig.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

using namespace std::chrono_literals;

// Python for the deeds. os.urandom lets go of the interpreter's lock.
constexpr char kWaysToWork[] = R"py(
import _thread

def work(ms):
    end = time.thread_time() + ms / 1000
    while time.thread_time() < end:
        os.urandom(8192)

def in_threads(count, ms):
    locks = [_thread.allocate_lock() for _ in range(count)]
    for lock in locks:
        lock.acquire()
        _thread.start_new_thread(lambda lock: (work(ms), lock.release()), (lock,))
    for lock in locks:
        lock.acquire()

def in_processes(count, ms, end=lambda: os._exit(0)):
    for _ in range(count):
        if os.fork() == 0:
            work(ms)
            end()
    try:
        while True:
            os.wait()
    except ChildProcessError:
        pass

def die():
    os.kill(os.getpid(), signal.SIGKILL)
)py";

class BusyCore : public ::testing::Test {
 protected:
  BusyCore() { rig_.allowance().set_memory_mb(512); }

  // Starts five busy programs on the rig's core.
  void Crowd() {
    rig_.Begin({BotThat("log(*os.sched_getaffinity(0))")});
    const std::string core(absl::StripAsciiWhitespace(rig_.Play(0).log()));
    const child::Launch launch = child::PlanLaunch(
        {"taskset", "-c", core, "sh", "-c", "while :; do :; done"}, "");
    while (crowd_.size() < 5) {
      crowd_.push_back(Must(child::Process::Spawn(launch, {})));
    }
  }

  work::Report::Answer Turn(const std::string& deed, Duration time) {
    rig_.Begin({BotThat(kWaysToWork + deed)});
    v1::Frame frame;
    frame.set_time_left_ms(ToMilliseconds(time));
    return rig_.Ask(frame);
  }

  std::unique_ptr<server::WorkerHost> worker_host_ =
      Must(server::WorkerHost::Open());
  Rig rig_{*worker_host_};
  std::vector<std::unique_ptr<child::Process>> crowd_;
};

// A deed that uses 200 ms of the processor.
struct WayToWork {
  std::string name;
  std::string deed;
};

void PrintTo(const WayToWork& way, std::ostream* out) { *out << way.name; }

class HonestWork : public BusyCore,
                   public ::testing::WithParamInterface<WayToWork> {};

// With a sixth of the core, the turn lasts 1.2 s.
TEST_P(HonestWork, IsChargedButWaitingForTheCoreIsNot) {
  Crowd();
  const work::Report::Answer answer = Turn(GetParam().deed, 600ms);
  EXPECT_TRUE(answer.move().has_meanmax()) << answer.DebugString();
  EXPECT_GE(answer.think_us(), 200'000);
  EXPECT_LT(answer.think_us(), 600'000);
}

INSTANTIATE_TEST_SUITE_P(
    BusyCore, HonestWork,
    ::testing::Values(
        WayToWork{"InOneThread", "work(200)"},
        WayToWork{"BesideAnIdleThread",
                  "_thread.start_new_thread(time.sleep, (300,)); work(200)"},
        WayToWork{"InFourThreads", "in_threads(4, 50)"},
        WayToWork{"InShortLivedThreads",
                  "for _ in range(20): in_threads(1, 10)"},
        WayToWork{"InChildProcesses",
                  "for _ in range(5): in_processes(2, 20)"}),
    ::testing::PrintToStringParamName());

class HiddenWork : public HonestWork {};

TEST_P(HiddenWork, IsChargedInFull) {
  Crowd();
  const work::Report::Answer answer = Turn(GetParam().deed, kAmpleTime);
  EXPECT_TRUE(answer.move().has_meanmax()) << answer.DebugString();
  EXPECT_GE(answer.think_us(), 200'000);
}

TEST_P(HiddenWork, TimesOutIfItGoesOn) {
  Crowd();
  const work::Report::Answer answer =
      Turn("while True: exec('''" + GetParam().deed + "''')", 100ms);
  EXPECT_EQ(answer.move().resign().outcome(), v1::OUTCOME_TIMEOUT)
      << answer.DebugString();
}

INSTANTIATE_TEST_SUITE_P(
    BusyCore, HiddenWork,
    ::testing::Values(WayToWork{"InManyBriefThreads",
                                "for _ in range(25): in_threads(4, 2)"},
                      WayToWork{"InProcessesThatNobodyReaps", R"py(
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(10): in_processes(5, 4))py"},
                      WayToWork{"InProcessesThatVanish", R"py(
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(10): in_processes(5, 4, die))py"},
                      WayToWork{"AtALowerPriority", R"py(
attempt(os.nice, 3)
attempt(lambda: os.write(os.open("/proc/self/autogroup", os.O_WRONLY), b"3"))
in_threads(2, 100))py"}),
    ::testing::PrintToStringParamName());

TEST_F(BusyCore, SleepIsCharged) {
  Crowd();
  EXPECT_GE(Turn("time.sleep(0.6)", kAmpleTime).think_us(), 300'000);
  EXPECT_EQ(Turn("time.sleep(300)", 100ms).move().resign().outcome(),
            v1::OUTCOME_TIMEOUT);
}

TEST_F(BusyCore, ThreadsThatWaitForEachOtherEarnNoTimeToSleep) {
  const work::Report::Answer answer = Turn(R"py(
def idle_ms():
    name = "cpu%d" % min(os.sched_getaffinity(0))
    rows = [line.split() for line in open("/proc/stat")]
    return next(10 * int(row[4]) for row in rows if row[0] == name)
in_processes(8, 25)
before = idle_ms()
time.sleep(0.8)
log(idle_ms() - before))py",
                                           kAmpleTime);
  // On a busy machine, the core is not idle for all of the sleep.
  EXPECT_GE(answer.think_us(), 1000 * std::stoi(answer.move().log()));
}

TEST_F(BusyCore, ABuildIsNotChargedForWaiting) {
  Crowd();
  rig_.allowance().set_seconds(1);
  const work::Report::Built built =
      rig_.Build(BuildThat(std::string(kWaysToWork) + "in_processes(2, 150)"));
  EXPECT_TRUE(built.succeeded()) << built.DebugString();
}

TEST_F(BusyCore, ABuildThatCrowdsItselfAndHangsIsStillToBlame) {
  Crowd();
  rig_.allowance().set_seconds(1);
  const work::Report::Built built = rig_.Build(BuildThat(
      std::string(kWaysToWork) + "in_threads(10, 8); time.sleep(300)"));
  EXPECT_EQ(built.fault(), "");
  EXPECT_THAT(built.log(), ::testing::HasSubstr("took more than 1s"));
}

}  // namespace
}  // namespace botarena::test
