#include "server/rpc/streaming_loop.h"

#include <algorithm>
#include <utility>

#include "server/api/message_source.h"
#include "server/rpc/grpc_support.h"

namespace botarena::server {
namespace {

constexpr Duration kUsualPollPause = std::chrono::milliseconds(15);
constexpr Duration kShortPollPause = std::chrono::milliseconds(1);
// If a write takes longer and the call loses its place, it is cancelled without
// a reason.
constexpr Duration kStalledWrite = std::chrono::seconds(1);

}  // namespace

// At most one write is in flight.
class StreamingLoop::Call {
 public:
  Call(StreamingLoop& loop, const Method& method)
      : loop_(loop), method_(method) {
    context_.AsyncNotifyWhenDone(&on_done_);
    method.listen(&context_, &request_, &writer_, &loop.queue_, &on_accept_);
  }

  bool IsOver() const { return done_ && accepted_ && !writing_; }

  // Sends what there is to send. Returns when it should next be called.
  Instant Serve(Instant now) {
    if (source_ == nullptr) return kNever;
    const bool is_stalled = writing_ && now - wrote_at_ > kStalledWrite;
    if (done_ || (is_stalled && source_->HasLostItsPlace())) {
      source_.reset();
      context_.TryCancel();
      return kNever;
    }
    if (finished_) return kNever;
    if (now < due_) return due_;
    // A write to a caller who is reading is over in a moment.
    if (writing_) {
      return now < wrote_at_ + kUsualPollPause ? now + kShortPollPause : kNever;
    }

    MessageSource::Update update = source_->Next();
    if (!update.message && !update.end &&
        now - wrote_at_ >= kHeartbeatInterval) {
      update.message = source_->Heartbeat();
    }
    if (update.end) {
      Finish(update.message, *update.end);
    } else if (update.message) {
      writing_ = true;
      wrote_at_ = now;
      writer_.Write(BufferOf(*update.message), &on_write_);
    }
    return due_ = now + (update.more_soon ? kShortPollPause : kUsualPollPause);
  }

 private:
  void OnAccept(bool ok) {
    accepted_ = true;
    if (!ok) {  // The server is shutting down, and `on_done_` will not come.
      done_ = true;
      return;
    }
    loop_.calls_.push_back(std::make_unique<Call>(loop_, method_));
    wrote_at_ = SteadyNow();
    source_ = method_.open(context_, request_);
    request_.Clear();
    if (source_ == nullptr) {
      Finish({}, absl::InvalidArgumentError("the request cannot be read"));
    }
  }

  void Finish(const std::optional<std::string>& last,
              const absl::Status& status) {
    writing_ = finished_ = true;
    wrote_at_ = SteadyNow();
    if (!last) return writer_.Finish(ToGrpc(status), &on_write_);
    writer_.WriteAndFinish(BufferOf(*last), {}, ToGrpc(status), &on_write_);
  }

  StreamingLoop& loop_;
  const Method& method_;
  grpc::ServerContext context_;
  grpc::ByteBuffer request_;
  Writer writer_{&context_};
  // The source holds its place for as long as a write may be waiting for the
  // caller.
  std::unique_ptr<MessageSource> source_;
  QueueTag on_accept_ = [this](bool ok) { OnAccept(ok); };
  // A write fails only on a call that is ending, which `on_done_` reports.
  QueueTag on_write_ = [this](bool /*ok*/) { writing_ = false; };
  QueueTag on_done_ = [this](bool /*ok*/) { done_ = true; };
  Instant due_;
  Instant wrote_at_;
  bool accepted_ = false;
  bool writing_ = false;
  bool finished_ = false;
  bool done_ = false;
};

StreamingLoop::StreamingLoop(grpc::ServerCompletionQueue& queue,
                             std::vector<Method> methods)
    : queue_(queue),
      methods_(std::move(methods)),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

StreamingLoop::~StreamingLoop() = default;

void StreamingLoop::Run(const std::stop_token& stop) {
  for (const Method& method : methods_) {
    calls_.push_back(std::make_unique<Call>(*this, method));
  }
  while (!stop.stop_requested() || !calls_.empty()) {
    // Limited, so that a flood of new calls cannot starve the others.
    HandleReadyEvents(queue_, kUsualPollPause);
    calls_.remove_if([](const auto& call) { return call->IsOver(); });
    const Instant now = SteadyNow();
    Instant next = now + kUsualPollPause;
    for (const auto& call : calls_) next = std::min(next, call->Serve(now));
    std::this_thread::sleep_until(std::max(next, now + kShortPollPause));
  }
  queue_.Shutdown();
  void* tag = nullptr;
  for (bool ok = false; queue_.Next(&tag, &ok);) {
  }
}

}  // namespace botarena::server
