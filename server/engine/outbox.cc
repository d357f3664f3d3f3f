#include "server/engine/outbox.h"

#include <algorithm>

#include "google/protobuf/io/coded_stream.h"

namespace botarena::server {
namespace {

using Wire = google::protobuf::io::CodedOutputStream;

// A message of this size, plus any one item, is within gRPC's default limit of
// 4 MiB.
constexpr size_t kFullMessageBytes = 1 << 20;
constexpr uint32_t kLengthDelimited = 2;

}  // namespace

void Outbox::Add(const v1::Start& start) {
  AddItem(v1::PlayResponse::kStartsFieldNumber, start);
}

void Outbox::Add(const v1::Frame& frame) {
  AddItem(v1::PlayResponse::kFramesFieldNumber, frame);
}

void Outbox::Add(const v1::DroppedMove& dropped) {
  AddItem(v1::PlayResponse::kDroppedFieldNumber, dropped);
}

void Outbox::Add(const v1::Result& result) {
  AddItem(v1::PlayResponse::kResultsFieldNumber, result);
}

void Outbox::AddResumeToken(const std::string& token) {
  AddText(v1::PlayResponse::kResumeTokenFieldNumber, token);
}

void Outbox::AddFarewell(const std::string& farewell, bool may_rejoin) {
  AddText(v1::PlayResponse::kFarewellFieldNumber, farewell);
  // Protobuf reads messages end to end as one.
  v1::PlayResponse flag;
  flag.set_rejoin(may_rejoin);
  messages_.back() += flag.SerializeAsString();
  queued_bytes_ += flag.ByteSizeLong();
}

void Outbox::Close(absl::Status status) {
  if (closing_) return;
  closing_ = std::move(status);
  on_change_();
}

std::string Outbox::TakeBytes() {
  if (messages_.empty()) return "";
  std::string oldest = std::move(messages_.front());
  messages_.pop_front();
  queued_bytes_ -= oldest.size();
  return oldest;
}

bool Outbox::Take(v1::PlayResponse& message) {
  return !messages_.empty() && message.ParseFromString(TakeBytes());
}

void Outbox::AddItem(int field, const google::protobuf::MessageLite& item) {
  item.SerializeWithCachedSizesToArray(AddField(field, item.ByteSizeLong()));
}

void Outbox::AddText(int field, const std::string& text) {
  std::ranges::copy(text, AddField(field, text.size()));
}

uint8_t* Outbox::AddField(int field, size_t size) {
  if (messages_.empty() || messages_.back().size() >= kFullMessageBytes) {
    messages_.emplace_back();
    on_change_();
  }
  const uint32_t tag = field << 3 | kLengthDelimited;
  const size_t bytes =
      Wire::VarintSize32(tag) + Wire::VarintSize64(size) + size;
  queued_bytes_ += bytes;
  std::string& message = messages_.back();
  message.resize(message.size() + bytes);
  auto* begin = reinterpret_cast<uint8_t*>(&message[message.size() - bytes]);
  return Wire::WriteVarint64ToArray(size, Wire::WriteTagToArray(tag, begin));
}

}  // namespace botarena::server
