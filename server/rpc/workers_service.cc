#include "server/rpc/workers_service.h"

#include <atomic>
#include <mutex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "botarena/work/work_service.grpc.pb.h"
#include "sdk/base/digest.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/version.h"
#include "server/rpc/grpc_support.h"

namespace botarena::server {
namespace {

using WorkStream = grpc::ServerReaderWriter<work::ToWorker, work::FromWorker>;

constexpr size_t kLongestWorkerName = 80;
constexpr size_t kLargestArtifactBytes = 512 << 20;

// The engine's end of one Work call, which it may outlive. Thread-safe.
class WorkerConnection {
 public:
  WorkerConnection(grpc::ServerContext& context, WorkStream& stream)
      : context_(&context), stream_(stream) {}

  void Send(work::ToWorker message) {
    writer_.Run(
        [this, message = std::move(message)] { stream_.Write(message); });
  }

  void Cancel() {
    const std::lock_guard lock(mutex_);
    if (context_ != nullptr) std::exchange(context_, nullptr)->TryCancel();
  }

  // Once this returns, the call is never used again.
  void Close() {
    Cancel();
    writer_.Finish();
  }

 private:
  std::mutex mutex_;
  grpc::ServerContext* context_;  // Guarded by mutex_.
  WorkStream& stream_;
  Pool writer_{1};
};

class WorkersService final : public work::Workers::Service {
 public:
  WorkersService(const Config& config, Store& store, Engine& engine,
                 const std::string& token)
      : config_(config),
        store_(store),
        engine_(engine),
        token_hash_(Sha256(token)) {}

  grpc::Status Work(grpc::ServerContext* context, WorkStream* stream) override {
    const absl::Cleanup leave = [this] { --workers_; };
    ++workers_;
    const absl::StatusOr<work::FromWorker> hello = ReadHello(*context, *stream);
    if (!hello.ok()) return ToGrpc(hello.status());

    const auto connection =
        std::make_shared<WorkerConnection>(*context, *stream);
    work::ToWorker welcome;
    welcome.set_lease_ms(static_cast<int>(ToMilliseconds(config_.lease)));
    connection->Send(welcome);
    const auto send = [connection](work::Order order) {
      work::ToWorker message;
      *message.mutable_order() = std::move(order);
      connection->Send(std::move(message));
    };
    const auto worker = std::make_shared<WorkerHandle>(
        Printable(hello->name(), kLongestWorkerName), send,
        [connection] { connection->Cancel(); });
    worker->toolbox = std::make_shared<Toolbox>(
        std::vector(hello->tools().begin(), hello->tools().end()));
    Mailbox& mailbox = engine_.mailbox();
    mailbox.Post([&engine = engine_, worker] { engine.workers().Add(worker); });
    ForwardReports(*stream, worker);
    connection->Close();
    mailbox.Post([&engine = engine_, worker] {
      engine.workers().Remove(*worker, "its worker's connection broke");
    });
    return grpc::Status::OK;
  }

  grpc::Status Fetch(grpc::ServerContext* context,
                     const work::FetchRequest* request,
                     work::Artifact* artifact) override {
    if (const auto status = Authorise(*context); !status.ok()) {
      return ToGrpc(status);
    }
    absl::StatusOr<std::string> content =
        ReadArtifact(store_, request->submission_id());
    if (!content.ok()) return ToGrpc(content.status());
    artifact->set_content(*std::move(content));
    return grpc::Status::OK;
  }

 private:
  absl::Status Authorise(const grpc::ServerContext& context) const {
    if (Sha256(CallerOf(context).token) == token_hash_) return absl::OkStatus();
    return absl::PermissionDeniedError(
        "the token given is not the workers' token of this server");
  }

  // Checks the worker's token and release, and returns its first message.
  absl::StatusOr<work::FromWorker> ReadHello(const grpc::ServerContext& context,
                                             WorkStream& stream) const {
    ARENA_RETURN_IF_ERROR(Authorise(context));
    if (workers_ > kMostRemoteCores) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "the server has its limit of ", kMostRemoteCores, " remote cores"));
    }
    work::FromWorker hello;
    if (!stream.Read(&hello)) return absl::CancelledError("the worker left");
    if (hello.version() != Version()) {
      return absl::FailedPreconditionError(
          absl::StrCat("the server is of release ", Version(),
                       ", and a worker must be of the same"));
    }
    return hello;
  }

  void ForwardReports(WorkStream& stream,
                      const std::shared_ptr<WorkerHandle>& worker) {
    std::string artifact;
    work::FromWorker message;
    while (artifact.size() <= kLargestArtifactBytes && stream.Read(&message)) {
      artifact += message.artifact_piece();
      if (message.drain()) {
        engine_.mailbox().Post([worker] { worker->draining = true; });
      }
      work::Report& report = *message.mutable_report();
      if (report.has_built()) {
        report.mutable_built()->set_artifact(std::exchange(artifact, {}));
      }
      engine_.workers().PostReport(worker, std::move(report));
    }
  }

  const Config& config_;
  Store& store_;
  Engine& engine_;
  const std::string token_hash_;
  std::atomic<int> workers_ = 0;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeWorkersService(const Config& config,
                                                  Store& store, Engine& engine,
                                                  const std::string& token) {
  return std::make_unique<WorkersService>(config, store, engine, token);
}

}  // namespace botarena::server
