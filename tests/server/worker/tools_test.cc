// A worker whose compilers and runtimes are missing or broken.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "tests/server/worker/rig.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

// Its toolchain has `snake`, which is Python.
class Tools : public ::testing::Test {
 protected:
  Tools() {
    fs::create_directories(toolchain_ / "bin");
    fs::permissions(toolchain_, fs::perms::all);
    fs::permissions(toolchain_ / "bin", fs::perms::all);
    Install("#!/bin/sh\nexec /usr/bin/python3 -S \"$@\"\n");
    worker_host_ = Must(server::WorkerHost::Open(
        {.toolchains = {host_.path() / "absent", toolchain_}}));
    rig_.emplace(*worker_host_);
  }

  void Install(const std::string& script) const {
    fs::permissions(host_.Write("tools/bin/snake", script), fs::perms::all);
  }

  static Program BotRunBy(const std::string& run) {
    Program bot = BotThat("");
    bot.recipe.set_run(run);
    return bot;
  }

  work::Report GetReady(const Program& bot) {
    rig_->Seat("meanmax", {bot});
    rig_->SendStart(0);
    return rig_->Receive();
  }

  work::Report::Built Build(const std::string& build, const std::string& run) {
    Program upload = BuildThat("");
    upload.recipe.set_build(build);
    upload.recipe.set_run(run);
    return rig_->Build(upload);
  }

  void ExpectFaultsOfSnake() {
    const work::Report report = GetReady(BotRunBy("snake main.py"));
    EXPECT_THAT(report.fault(), HasSubstr("snake")) << report.DebugString();
    EXPECT_FALSE(report.has_suspect_seat_id());
    EXPECT_THAT(Build("snake main.py", "true").fault(), HasSubstr("snake"));
    EXPECT_THAT(Build("", "snake main.py").fault(), HasSubstr("snake"));
  }

  TemporaryFolder host_;
  fs::path toolchain_ = host_.path() / "tools";
  std::unique_ptr<server::WorkerHost> worker_host_;
  std::optional<Rig> rig_;
};

TEST_F(Tools, AMissingToolchainLeavesTheOthersAtWork) {
  EXPECT_TRUE(Build("snake main.py", "snake main.py").succeeded());
  rig_->Begin({BotRunBy("snake main.py")});
  EXPECT_TRUE(rig_->Play(0).has_meanmax());
}

TEST_F(Tools, AMatchOnAWorkerWithoutTheToolIsAFault) {
  Program script = BotRunBy("./bot");
  script.files["bot"] = {"#!/usr/bin/cobol9\n", true};
  Program through_env = script;
  through_env.files["bot"] = {"#!/usr/bin/env cobol9\n", true};
  for (const Program& bot :
       {BotRunBy("cobol9 main.py"), BotRunBy("/usr/bin/cobol9"), script,
        through_env}) {
    const work::Report report = GetReady(bot);
    EXPECT_THAT(report.fault(), HasSubstr("cobol9")) << report.DebugString();
    EXPECT_FALSE(report.has_suspect_seat_id());
  }
}

TEST_F(Tools, AToolchainThatGoesIsAFaultOfItsOwnLanguageOnly) {
  fs::remove_all(toolchain_);
  ExpectFaultsOfSnake();
  rig_->Begin({BotThat("")});
  EXPECT_TRUE(rig_->Play(0).has_meanmax());
}

TEST_F(Tools, OneThatLeadsOutOfTheSandboxIsAFault) {
  fs::rename(toolchain_ / "bin/snake", host_.path() / "unseen");
  fs::create_symlink(host_.path() / "unseen", toolchain_ / "bin/snake");
  ExpectFaultsOfSnake();
}

TEST_F(Tools, OneThatLacksAPartIsAFault) {
  Install("#!/bin/sh\nexec /usr/lib/snake/runtime \"$@\"\n");
  ExpectFaultsOfSnake();
}

TEST_F(Tools, ACompilerThatCannotBuildAnEmptyProgramIsAFault) {
  for (const std::string compiler : {"gcc", "g++"}) {
    const std::string build = compiler + " absent.c @/kit/cxx-flags";
    const work::Report::Built mistaken = Build(build, "true");
    EXPECT_FALSE(mistaken.succeeded());
    EXPECT_EQ(mistaken.fault(), "");
    const std::string without_headers =
        "#!/bin/sh\nexec /usr/bin/" + compiler + " -nostdinc \"$@\"\n";
    fs::permissions(host_.Write("tools/bin/" + compiler, without_headers),
                    fs::perms::all);
    EXPECT_THAT(Build(build, "true").fault(),
                HasSubstr("cannot use \"" + compiler));
  }
}

TEST_F(Tools, AnAuthorsMistakeOrPretenceFailsTheBuild) {
  for (const char* build : {"snaek main.py", "snake main.py && snaek",
                            "snake -c 'import os; os._exit(127)'", "exit 126",
                            "./main.py", "/usr/bin/snaek", "kill -9 $$",
                            "echo 'No space left on device'; false"}) {
    const work::Report::Built built = Build(build, "true");
    EXPECT_FALSE(built.succeeded()) << build;
    EXPECT_EQ(built.fault(), "") << build;
  }
}

TEST_F(Tools, ABotThatPretendsItsToolIsMissingHasCrashed) {
  for (const Program& bot : {BotRunBy("snake -c 'import os; os._exit(127)'"),
                             BotRunBy("sh -c cobol9"),
                             BotRunBy("/usr/absent/../bin/python3 main.py")}) {
    const work::Report report = GetReady(bot);
    ASSERT_TRUE(report.has_answers()) << report.DebugString();
    EXPECT_EQ(report.answers().answers(0).move().resign().outcome(),
              v1::OUTCOME_CRASHED);
  }
}

}  // namespace
}  // namespace botarena::test
