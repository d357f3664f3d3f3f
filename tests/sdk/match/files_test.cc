#include "sdk/base/files.h"

#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <functional>

#include "absl/strings/str_cat.h"
#include "tests/support/fixtures.h"

namespace botarena {
namespace {

// Is shown what this thread is about to sync. Returns an errno to fail with, or
// 0.
thread_local std::function<int(const std::filesystem::path&)> on_sync;

}  // namespace
}  // namespace botarena

// Takes the place of the C library's in this program, and makes the same call.
extern "C" int fsync(int file) {
  if (botarena::on_sync) {
    errno = botarena::on_sync(
        std::filesystem::read_symlink(absl::StrCat("/proc/self/fd/", file)));
    if (errno != 0) return -1;
  }
  return static_cast<int>(syscall(SYS_fsync, file));
}

namespace botarena {
namespace {

class FileSync : public ::testing::Test {
 protected:
  ~FileSync() override { on_sync = nullptr; }

  // Notes each sync: a folder's name or a file's content, and what `target`
  // then holds.
  void Watch(const std::filesystem::path& target) {
    on_sync = [this, target](const std::filesystem::path& synced) {
      syncs_.push_back(absl::StrCat(
          is_directory(synced) ? relative(synced, folder_.path()).string()
                               : test::Slurp(synced),
          " with ", ReadFile(target, 100).value_or("no file")));
      return 0;
    };
  }

  const test::TemporaryFolder folder_;
  std::vector<std::string> syncs_;
};

TEST_F(FileSync, TheContentIsOnTheDiskBeforeItsNameAndTheNameBeforeTheReturn) {
  const std::string path = folder_.Write("token", "old");
  Watch(path);
  test::Must(WriteFile(path, "new"));
  EXPECT_THAT(syncs_, ::testing::ElementsAre("new with old", ". with new"));
}

TEST_F(FileSync, NewFoldersAreOnTheDiskToo) {
  const std::filesystem::path path = folder_.path() / "a/b/token";
  Watch(path);
  test::Must(WriteFile(path, "new", Readers::kOwnerOnly));
  EXPECT_THAT(syncs_, ::testing::ElementsAre("new with no file", "a/b with new",
                                             "a with new", ". with new"));
}

TEST_F(FileSync, AFailingDiskLeavesTheOldFileAndNoDraft) {
  const std::string path = folder_.Write("token", "old");
  on_sync = [](const auto& /*synced*/) { return EIO; };
  EXPECT_EQ(test::ErrorOf(WriteFile(path, "new")),
            path + ": " + DescribeErrno(EIO));
  EXPECT_EQ(test::Slurp(path), "old");
  EXPECT_EQ(
      std::distance(std::filesystem::directory_iterator(folder_.path()), {}),
      1);
}

TEST_F(FileSync, AFileSystemThatCannotSyncIsStillWritten) {
  on_sync = [](const auto& /*synced*/) { return EINVAL; };
  test::Must(WriteFile(folder_.path() / "token", "new"));
  EXPECT_EQ(test::Slurp(folder_.path() / "token"), "new");
}

TEST_F(FileSync, AScratchFileDoesNotWaitForTheDisk) {
  const std::filesystem::path path = folder_.path() / "runs/1.rec";
  Watch(path);
  test::Must(WriteScratchFile(path, "new"));
  EXPECT_EQ(test::Slurp(path), "new");
  EXPECT_THAT(syncs_, ::testing::IsEmpty());
}

}  // namespace
}  // namespace botarena
