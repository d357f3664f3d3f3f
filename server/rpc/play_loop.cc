#include "server/rpc/play_loop.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "server/api/message_source.h"

namespace botarena::server {
namespace {

// A stream is cancelled if it says nothing for this long after it opens, or if
// one write to it takes this long.
constexpr Duration kStreamTimeout = std::chrono::seconds(30);
constexpr Duration kLongestBatch = std::chrono::microseconds(500);
// While both wait, events and mail take turns of these lengths.
constexpr Duration kEventsTurn = std::chrono::microseconds(1000);
constexpr Duration kMailTurn = std::chrono::microseconds(200);
constexpr Duration kTimeoutCheckInterval = std::chrono::seconds(1);

// On the monotonic clock, which a change of the date does not move.
gpr_timespec After(Duration delay) {
  return gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC),
                      gpr_time_from_micros(delay.count(), GPR_TIMESPAN));
}

}  // namespace

// One Play stream. At most one read and one write are in flight.
class PlayLoop::Call {
 public:
  explicit Call(PlayLoop& loop) : loop_(loop) {
    loop.service_.RequestPlay(&context_, &rpc_, &loop.queue_, &loop.queue_,
                              &on_accept_);
  }

  // Starts the operations that are due. Returns whether the call is over.
  bool Flush() {
    flush_scheduled_ = false;
    if (CanWrite()) Write();
    // The write has carried the flow-control update, for which an earlier read
    // would have sent a packet of its own.
    if (std::exchange(read_is_due_, false)) rpc_.Read(&request_, &on_read_);
    if (CanWrite() && stream_->outbox.closing()) {
      writing_ = finished_ = true;
      rpc_.Finish(ToGrpc(*stream_->outbox.closing()), &on_write_);
    }
    return finished_ && !writing_ && !reading_;
  }

  bool HasSeveralSeats() const {
    return stream_->session != nullptr && stream_->session->seats.size() > 1;
  }

  // Cancels a stream that is stuck, and sends a quiet one an empty message.
  void CheckTimeouts(Instant now) {
    const Duration waited = now - waiting_since_;
    if (waited > kStreamTimeout && (writing_ || !stream_->opened)) {
      context_.TryCancel();
    }
    if (waited > kHeartbeatInterval && stream_->session != nullptr &&
        CanWrite() && !broken_) {
      Send("");
    }
  }

 private:
  bool CanWrite() const { return !writing_ && !finished_; }

  void Write() {
    const std::string bytes = stream_->outbox.TakeBytes();
    if (!broken_ && !bytes.empty()) Send(bytes);
  }

  void Send(const std::string& bytes) {
    writing_ = true;
    waiting_since_ = SteadyNow();
    rpc_.Write(BufferOf(bytes), &on_write_);
  }

  void ScheduleFlush() {
    if (!std::exchange(flush_scheduled_, true)) loop_.to_flush_.push_back(this);
  }

  void OnAccept(bool ok) {
    if (!ok) {  // The server is shutting down.
      finished_ = true;
      ScheduleFlush();
      return;
    }
    loop_.AcceptNextCall();
    stream_->caller = CallerOf(context_);
    waiting_since_ = SteadyNow();
    reading_ = true;
    rpc_.Read(&request_, &on_read_);
  }

  void OnRead(bool ok) {
    if (ok) ok = loop_.Deliver(stream_, request_);
    if (stream_->outbox.overflowed()) context_.TryCancel();
    if (!ok || finished_) {
      reading_ = false;
      loop_.engine_.streams().OnDrop(*stream_);
    } else if (HasSeveralSeats()) {  // At once, so that the loop can batch it.
      rpc_.Read(&request_, &on_read_);
    } else {
      read_is_due_ = true;
    }
    ScheduleFlush();
  }

  void OnWrite(bool ok) {
    writing_ = false;
    if (!ok) {
      broken_ = true;
      loop_.engine_.streams().OnDrop(*stream_);
    }
    ScheduleFlush();
  }

  PlayLoop& loop_;
  grpc::ServerContext context_;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> rpc_{
      &context_};
  const std::shared_ptr<Stream> stream_ =
      std::make_shared<Stream>(Caller(), Outbox([this] { ScheduleFlush(); }));
  grpc::ByteBuffer request_;
  QueueTag on_accept_ = [this](bool ok) { OnAccept(ok); };
  QueueTag on_read_ = [this](bool ok) { OnRead(ok); };
  QueueTag on_write_ = [this](bool ok) { OnWrite(ok); };
  // When it was accepted, or its last write began.
  Instant waiting_since_ = kNever;
  bool flush_scheduled_ = false;
  bool reading_ = false;
  bool read_is_due_ = false;
  bool writing_ = false;
  bool broken_ = false;
  bool finished_ = false;
};

PlayLoop::PlayLoop(grpc::Server& server, ArenaService& service,
                   grpc::ServerCompletionQueue& queue, Engine& engine)
    : service_(service),
      queue_(queue),
      engine_(engine),
      loopback_tick_(server, queue) {
  engine_.mailbox().SetWaker([this] {
    mail_alarm_.Set(&queue_, gpr_inf_past(GPR_CLOCK_MONOTONIC), &on_mail_);
  });
  thread_ = std::jthread([this] { Run(); });
}

PlayLoop::~PlayLoop() {
  engine_.mailbox().Post([this] { ending_ = true; });
}

void PlayLoop::StopEngine() {
  const auto stopped = std::make_shared<std::promise<void>>();
  const std::future<void> announced = stopped->get_future();
  engine_.mailbox().Post([this, stopped] {
    engine_stopped_ = std::move(*stopped);
    stopping_ = true;
    engine_.Stop();
  });
  announced.wait();
}

void PlayLoop::Run() {
  AcceptNextCall();
  Tick();
  void* tag = nullptr;
  bool ok = false;
  while (queue_.Next(&tag, &ok)) {
    Handle(tag, ok);
    RunMailBetweenEvents();
  }
}

void PlayLoop::Handle(void* tag, bool ok) {
  (*static_cast<QueueTag*>(tag))(ok);
  // Batching what has already arrived lets matches that began apart share
  // messages.
  if (std::ranges::any_of(to_flush_, &Call::HasSeveralSeats)) {
    HandleReadyEvents(queue_, kLongestBatch);
  }
  FlushCalls();
}

void PlayLoop::FlushCalls() {
  for (Call* call : to_flush_) {
    if (call->Flush()) calls_.erase(call);
  }
  to_flush_.clear();
}

void PlayLoop::TakeMail() {
  std::ranges::move(engine_.mailbox().Take(), std::back_inserter(mail_));
}

void PlayLoop::RunMailBetweenEvents() {
  void* tag = nullptr;
  bool ok = false;
  while (!mail_.empty()) {
    Instant end = SteadyNow() + kEventsTurn;
    while (SteadyNow() < end &&
           queue_.AsyncNext(&tag, &ok, gpr_inf_past(GPR_CLOCK_MONOTONIC)) ==
               grpc::CompletionQueue::GOT_EVENT) {
      Handle(tag, ok);
    }
    end = SteadyNow() + kMailTurn;
    do {
      mail_.front()();
      mail_.pop_front();
    } while (!mail_.empty() && SteadyNow() < end);
    FlushCalls();
  }
}

bool PlayLoop::Deliver(const std::shared_ptr<Stream>& stream,
                       grpc::ByteBuffer& bytes) {
  google::protobuf::Arena arena(scratch_.data(), scratch_.size());
  auto* request = v1::PlayRequest::default_instance().New(&arena);
  if (!ParseBuffer(bytes, *request)) {
    stream->outbox.Close(
        absl::InvalidArgumentError("a message is not a PlayRequest"));
    return false;
  }
  engine_.streams().OnRequest(stream, *request);
  return true;
}

void PlayLoop::AcceptNextCall() {
  auto call = std::make_unique<Call>(*this);
  Call* key = call.get();
  calls_[key] = std::move(call);
}

void PlayLoop::OnTickDue() {
  const bool has_streams = calls_.size() > 1;  // One call only listens.
  if (stopping_ || !has_streams || !loopback_tick_.Send(&on_loopback_tick_))
    Tick();
}

void PlayLoop::Tick() {
  if (ending_ && calls_.empty()) {
    engine_.mailbox().SetWaker(nullptr);
    queue_.Shutdown();
    return;
  }
  tick_alarm_.Set(&queue_, After(kTickInterval), &on_tick_due_);
  engine_.OnTick();
  if (engine_stopped_ && engine_.stopped()) {
    std::exchange(engine_stopped_, std::nullopt)->set_value();
  }
  if (const Instant now = SteadyNow(); now >= next_timeout_check_) {
    next_timeout_check_ = now + kTimeoutCheckInterval;
    for (const auto& [key, call] : calls_) call->CheckTimeouts(now);
  }
}

}  // namespace botarena::server
