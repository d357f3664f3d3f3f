#include "server/store/store.h"

#include <future>
#include <utility>

#include "sdk/base/status.h"
#include "server/store/reader_pool.h"
#include "server/store/writer.h"

namespace botarena::server {
namespace {

// Other servers wait while a group is written.
constexpr size_t kLargestGroup = 256;

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> Store::Open(
    const std::string& location, std::chrono::milliseconds patience) {
  ARENA_ASSIGN_OR_RETURN(
      std::unique_ptr<Writer> writer,
      WithContext(NameOfDatabase(location), Writer::Open(location, patience)));
  return std::unique_ptr<Store>(
      new Store(DialectOf(location) == Dialect::kPostgres, std::move(writer),
                std::make_unique<ReaderPool>(location, patience / 10)));
}

Store::Store(bool is_shared, std::unique_ptr<Writer> writer,
             std::unique_ptr<Sql> readers)
    : is_shared_(is_shared),
      writer_(std::move(writer)),
      readers_(std::move(readers)),
      thread_(
          [this](const std::stop_token& stop) { WriteUntilStopped(stop); }) {}

Store::~Store() = default;

void Store::Write(Change change, Done done) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back({std::move(change), std::move(done)});
  queued_.notify_one();
}

absl::Status Store::WriteAndWait(Change change) {
  const auto written = std::make_shared<std::promise<absl::Status>>();
  std::future<absl::Status> status = written->get_future();
  Write(std::move(change),
        [written](const absl::Status& done) { written->set_value(done); });
  return status.get();
}

void Store::Flush() {
  WriteAndWait([](Sql& /*sql*/) { return absl::OkStatus(); }).IgnoreError();
}

absl::StatusOr<Rows> Store::Query(const std::string& statement,
                                  const std::vector<Value>& arguments) {
  return readers_->Query(statement, arguments);
}

void Store::WriteUntilStopped(const std::stop_token& stop) {
  while (true) {
    std::vector<Change> changes;
    std::vector<Done> callbacks;
    {
      std::unique_lock lock(mutex_);
      if (!queued_.wait(lock, stop, [this] { return !jobs_.empty(); })) return;
      while (!jobs_.empty() && changes.size() < kLargestGroup) {
        changes.push_back(std::move(jobs_.front().change));
        callbacks.push_back(std::move(jobs_.front().done));
        jobs_.pop_front();
      }
    }
    const std::vector<absl::Status> outcomes = writer_->Commit(changes);
    for (size_t i = 0; i < outcomes.size(); ++i) callbacks[i](outcomes[i]);
  }
}

}  // namespace botarena::server
