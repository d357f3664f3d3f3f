#include "server/rpc/workers.h"

#include <atomic>
#include <mutex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "botarena/work/work_service.grpc.pb.h"
#include "sdk/games/support/status.h"
#include "sdk/games/support/text.h"
#include "sdk/match/digest.h"
#include "sdk/match/version.h"
#include "server/rpc/grpc_support.h"

namespace botarena::server {
namespace {

using WorkStream = grpc::ServerReaderWriter<work::ToWorker, work::FromWorker>;

constexpr size_t kLongestWorkerName = 80;
constexpr size_t kLargestArtifactBytes = 512 << 20;

// The engine's end of one Work call, which it may outlive. Thread-safe.
class Line {
 public:
  Line(grpc::ServerContext& context, WorkStream& stream)
      : context_(&context), stream_(stream) {}

  void Send(work::ToWorker message) {
    writer_.Run(
        [this, message = std::move(message)] { stream_.Write(message); });
  }

  void HangUp() {
    const std::lock_guard lock(mutex_);
    if (context_ != nullptr) std::exchange(context_, nullptr)->TryCancel();
  }

  // From here on the call is not touched.
  void Close() {
    HangUp();
    writer_.Finish();
  }

 private:
  std::mutex mutex_;
  grpc::ServerContext* context_;  // Guarded by mutex_.
  WorkStream& stream_;
  Pool writer_{1};
};

class Workers final : public work::Workers::Service {
 public:
  Workers(Services& services, Engine& engine, const std::string& token)
      : services_(services), engine_(engine), token_hash_(Sha256(token)) {}

  grpc::Status Work(grpc::ServerContext* context, WorkStream* stream) override {
    const absl::Cleanup leave = [this] { --cores_; };
    ++cores_;
    const absl::StatusOr<work::FromWorker> hello = Greet(*context, *stream);
    if (!hello.ok()) return ToGrpc(hello.status());

    const auto line = std::make_shared<Line>(*context, *stream);
    work::ToWorker welcome;
    welcome.set_lease_ms(
        static_cast<int>(ToMilliseconds(services_.config.lease)));
    line->Send(welcome);
    const auto send = [line](work::Order order) {
      work::ToWorker message;
      *message.mutable_order() = std::move(order);
      line->Send(std::move(message));
    };
    const auto core =
        std::make_shared<Core>(Printable(hello->name(), kLongestWorkerName),
                               send, [line] { line->HangUp(); });
    core->toolbox = std::make_shared<Toolbox>(
        std::vector(hello->tools().begin(), hello->tools().end()));
    Mailbox& mailbox = engine_.mailbox();
    mailbox.Post([&engine = engine_, core] { engine.AddCore(core); });
    Listen(*stream, core);
    line->Close();
    mailbox.Post([&engine = engine_, core] {
      engine.RemoveCore(*core, "its worker's connection broke");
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
        ReadArtifact(*services_.store, request->submission_id());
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

  // Returns the worker's first message.
  absl::StatusOr<work::FromWorker> Greet(const grpc::ServerContext& context,
                                         WorkStream& stream) const {
    ARENA_RETURN_IF_ERROR(Authorise(context));
    if (cores_ > kMostRemoteCores) {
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

  void Listen(WorkStream& stream, const std::shared_ptr<Core>& core) {
    std::string artifact;
    work::FromWorker message;
    while (artifact.size() <= kLargestArtifactBytes && stream.Read(&message)) {
      artifact += message.artifact_piece();
      if (message.drain()) {
        engine_.mailbox().Post([core] { core->draining = true; });
      }
      work::Report& report = *message.mutable_report();
      if (report.has_built()) {
        report.mutable_built()->set_artifact(std::exchange(artifact, {}));
      }
      engine_.PostReport(core, std::move(report));
    }
  }

  Services& services_;
  Engine& engine_;
  const std::string token_hash_;
  std::atomic<int> cores_ = 0;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeWorkersService(Services& services,
                                                  Engine& engine,
                                                  const std::string& token) {
  return std::make_unique<Workers>(services, engine, token);
}

}  // namespace botarena::server
