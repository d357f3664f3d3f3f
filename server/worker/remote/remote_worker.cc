#include "server/worker/remote/remote_worker.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "botarena/work/work_service.grpc.pb.h"
#include "sdk/base/files.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/base/version.h"
#include "server/support/log.h"
#include "server/support/pause.h"
#include "server/worker/tool_finder.h"
#include "server/worker/worker.h"

namespace botarena::server {
namespace {

using namespace std::chrono_literals;
using Stub = work::Workers::Stub;

constexpr auto kRetryPause = 500ms;
constexpr auto kFetchTimeout = 5min;
// Well within the largest message that a server takes.
constexpr size_t kPieceBytes = 1 << 20;

std::shared_ptr<grpc::Channel> OpenChannel(const Endpoint& server) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2000);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetMaxReceiveMessageSize(-1);
  return grpc::CreateCustomChannel(
      "dns:///" + server.address.ToString(),
      server.tls ? grpc::SslCredentials({.pem_root_certs = server.ca})
                 : grpc::InsecureChannelCredentials(),
      arguments);
}

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()),
          Printable(status.error_message())};
}

// One Work call, which offers one worker for as long as its connection lasts.
class WorkCall {
 public:
  WorkCall(Stub& stub, const WorkerSettings& settings, ToolFinder& tools)
      : stub_(stub), settings_(settings), tools_(tools) {
    Authorise(context_);
    stream_ = stub.Work(&context_);
  }

  // Returns whether the server has accepted the worker.
  bool Begin() {
    work::FromWorker hello;
    hello.set_name(settings_.name);
    hello.set_version(Version());
    *hello.mutable_tools() = ReportOf(*reported_tools_).tools();
    Write(hello);
    return stream_->Read(&welcome_);
  }

  // Follows the server's orders until the call ends.
  void Work(WorkerHost& host, int index, const std::stop_token& drain) {
    const std::jthread heartbeat([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        const auto before = std::exchange(reported_tools_, tools_.Current());
        Report(reported_tools_ == before ? work::Report()
                                         : ReportOf(*reported_tools_));
        Pause(stop, std::chrono::milliseconds(welcome_.lease_ms()) / 5);
      }
    });
    const std::stop_callback on_drain(drain, [this] {
      work::FromWorker message;
      message.set_drain(true);
      Write(message);
    });
    Worker worker(
        host, index, [this](const std::string& id) { return Fetch(id); },
        [this](work::Report report) { Report(std::move(report)); });
    for (work::ToWorker message; stream_->Read(&message);) {
      worker.Take(std::move(*message.mutable_order()));
    }
    ended_.request_stop();
  }

  absl::Status Finish() { return FromGrpc(stream_->Finish()); }
  // May be called from any thread.
  void Cancel() { context_.TryCancel(); }

 private:
  void Authorise(grpc::ClientContext& context) const {
    context.AddMetadata("authorization", "Bearer " + settings_.token);
  }

  // A failure shows in the next read.
  void Write(const work::FromWorker& message) {
    const std::lock_guard lock(write_mutex_);
    stream_->Write(message);
  }

  void Report(work::Report report) {
    work::FromWorker message;
    if (report.has_built()) {
      const std::string artifact =
          std::exchange(*report.mutable_built()->mutable_artifact(), {});
      for (size_t sent = 0; sent < artifact.size(); sent += kPieceBytes) {
        message.set_artifact_piece(artifact.substr(sent, kPieceBytes));
        Write(message);
      }
      message.Clear();
    }
    *message.mutable_report() = std::move(report);
    Write(message);
  }

  absl::StatusOr<std::string> Fetch(const std::string& submission_id) {
    grpc::ClientContext context;
    Authorise(context);
    context.set_deadline(std::chrono::system_clock::now() + kFetchTimeout);
    const std::stop_callback cancel(ended_.get_token(),
                                    [&context] { context.TryCancel(); });
    work::FetchRequest request;
    request.set_submission_id(submission_id);
    work::Artifact artifact;
    ARENA_RETURN_IF_ERROR(FromGrpc(stub_.Fetch(&context, request, &artifact)));
    return std::move(*artifact.mutable_content());
  }

  Stub& stub_;
  const WorkerSettings& settings_;
  ToolFinder& tools_;
  std::shared_ptr<const Toolbox> reported_tools_ = tools_.Current();
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<work::FromWorker, work::ToWorker>>
      stream_;
  work::ToWorker welcome_;
  std::mutex write_mutex_;
  std::stop_source ended_;
};

class GrpcWorker final : public RemoteWorker {
 public:
  GrpcWorker(WorkerSettings settings, std::unique_ptr<WorkerHost> host,
             std::function<void(absl::Status)> done)
      : settings_(std::move(settings)),
        host_(std::move(host)),
        done_(std::move(done)),
        stub_(OpenChannel(settings_.server)),
        working_(settings_.cores) {
    UpdateHealthFile();
    for (int index = 0; index < settings_.cores; ++index) {
      threads_.emplace_back([this, index](const std::stop_token& stop) {
        const absl::Status status = RunWorker(index, stop);
        const std::lock_guard lock(mutex_);
        if (--working_ == 0) done_(status);
      });
    }
  }

  void Drain() override { drain_.request_stop(); }

 private:
  absl::Status RunWorker(int index, const std::stop_token& stop) {
    while (!stop.stop_requested() && !drain_.stop_requested()) {
      WorkCall call(stub_, settings_, tools_);
      const std::stop_callback cancel(stop, [&call] { call.Cancel(); });
      if (call.Begin()) {
        CountConnected(1);
        call.Work(*host_, index, drain_.get_token());
        CountConnected(-1);
      }
      absl::Status status = call.Finish();
      if (absl::IsPermissionDenied(status) ||
          absl::IsFailedPrecondition(status)) {
        return status;
      }
      if (stop.stop_requested() || drain_.stop_requested()) break;
      LogConnectionError(status);
      Pause(stop, kRetryPause);
    }
    return absl::OkStatus();
  }

  void CountConnected(int change) {
    const std::lock_guard lock(mutex_);
    connected_ += change;
    if (change > 0 && connected_ == 1) {
      Log(Severity::kInfo, "working for ", settings_.server.ToString(),
          " with ", Counted(settings_.cores, "core"));
      last_error_ = absl::StatusCode::kOk;
    }
    UpdateHealthFile();
  }

  void UpdateHealthFile() const {
    if (settings_.health_file.empty()) return;
    if (connected_ > 0) {
      LogIfFailed("the health file",
                  WriteScratchFile(settings_.health_file, "ok\n"));
    } else {
      std::error_code absent;
      std::filesystem::remove(settings_.health_file, absent);
    }
  }

  void LogConnectionError(const absl::Status& status) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(last_error_, status.code()) == status.code()) return;
    Log(Severity::kWarning, "no connection to ", settings_.server.ToString(),
        " (", status.message(), "); trying again");
  }

  const WorkerSettings settings_;
  const std::unique_ptr<WorkerHost> host_;
  const std::function<void(absl::Status)> done_;
  ToolFinder tools_{settings_.host_options.toolchains};
  Stub stub_;
  std::stop_source drain_;

  std::mutex mutex_;
  // All guarded by mutex_.
  int working_;
  int connected_ = 0;
  absl::StatusCode last_error_ = absl::StatusCode::kOk;

  std::vector<std::jthread> threads_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<RemoteWorker>> RemoteWorker::Start(
    WorkerSettings settings, std::function<void(absl::Status)> done) {
  ARENA_ASSIGN_OR_RETURN(std::unique_ptr<WorkerHost> host,
                         WorkerHost::Open(settings.host_options));
  return std::make_unique<GrpcWorker>(std::move(settings), std::move(host),
                                      std::move(done));
}

}  // namespace botarena::server
