#include "server/rpc/news_loop.h"

#include <algorithm>
#include <utility>

#include "server/rpc/grpc_support.h"
#include "server/support/heartbeat.h"

namespace botarena::server {
namespace {

constexpr Duration kUsualNewsPause = std::chrono::milliseconds(15);
constexpr Duration kShortNewsPause = std::chrono::milliseconds(1);
// A caller who takes longer is not told why its call is ended.
constexpr Duration kStalledWrite = std::chrono::seconds(1);

// A tag on the queue. It is told whether its operation succeeded.
using NewsTag = std::function<void(bool ok)>;

}  // namespace

// At most one write is in flight.
class NewsLoop::Call {
 public:
  Call(NewsLoop& loop, const Method& method) : loop_(loop), method_(method) {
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
      return now < wrote_at_ + kUsualNewsPause ? now + kShortNewsPause : kNever;
    }

    NewsSource::News news = source_->Next();
    if (!news.message && !news.end && now - wrote_at_ >= kHeartbeatInterval) {
      news.message = source_->Heartbeat();
    }
    if (news.end) {
      Finish(news.message, *news.end);
    } else if (news.message) {
      writing_ = true;
      wrote_at_ = now;
      writer_.Write(BufferOf(*news.message), &on_write_);
    }
    return due_ = now + (news.more_soon ? kShortNewsPause : kUsualNewsPause);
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

  NewsLoop& loop_;
  const Method& method_;
  grpc::ServerContext context_;
  grpc::ByteBuffer request_;
  Writer writer_{&context_};
  // It keeps its place for as long as a write may be waiting for the caller.
  std::unique_ptr<NewsSource> source_;
  NewsTag on_accept_ = [this](bool ok) { OnAccept(ok); };
  // A write fails only on a call that is ending, which `on_done_` reports.
  NewsTag on_write_ = [this](bool /*ok*/) { writing_ = false; };
  NewsTag on_done_ = [this](bool /*ok*/) { done_ = true; };
  Instant due_;
  Instant wrote_at_;
  bool accepted_ = false;
  bool writing_ = false;
  bool finished_ = false;
  bool done_ = false;
};

NewsLoop::NewsLoop(grpc::ServerCompletionQueue& queue,
                   std::vector<Method> methods)
    : queue_(queue),
      methods_(std::move(methods)),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

NewsLoop::~NewsLoop() = default;

void NewsLoop::Run(const std::stop_token& stop) {
  for (const Method& method : methods_) {
    calls_.push_back(std::make_unique<Call>(*this, method));
  }
  while (!stop.stop_requested() || !calls_.empty()) {
    HandleEvents();
    calls_.remove_if([](const auto& call) { return call->IsOver(); });
    const Instant now = SteadyNow();
    Instant next = now + kUsualNewsPause;
    for (const auto& call : calls_) next = std::min(next, call->Serve(now));
    std::this_thread::sleep_until(std::max(next, now + kShortNewsPause));
  }
  queue_.Shutdown();
  void* tag = nullptr;
  for (bool ok = false; queue_.Next(&tag, &ok);) {
  }
}

void NewsLoop::HandleEvents() {
  // A flood of new calls must not keep the others from being served.
  const Instant end = SteadyNow() + kUsualNewsPause;
  void* tag = nullptr;
  bool ok = false;
  while (SteadyNow() < end &&
         queue_.AsyncNext(&tag, &ok, gpr_inf_past(GPR_CLOCK_MONOTONIC)) ==
             grpc::CompletionQueue::GOT_EVENT) {
    (*static_cast<NewsTag*>(tag))(ok);
  }
}

}  // namespace botarena::server
