#include "sdk/match/record_file.h"

#include <zlib.h>

#include <algorithm>
#include <cstdint>

#include "absl/strings/strip.h"
#include "sdk/base/status.h"

namespace botarena {
namespace {

constexpr absl::string_view kMagic = "BOTARENA";
constexpr uint32_t kFormatVersion = 1;

void AppendWord(uint32_t word, std::string& bytes) {
  for (int shift = 0; shift < 32; shift += 8) {
    bytes += static_cast<char>(word >> shift);
  }
}

// `bytes` must hold at least four.
uint32_t ConsumeWord(absl::string_view& bytes) {
  uint32_t word = 0;
  for (int i = 3; i >= 0; --i)
    word = word << 8 | static_cast<uint8_t>(bytes[i]);
  bytes.remove_prefix(4);
  return word;
}

}  // namespace

std::string EncodeRecord(const v1::Record& record) {
  const std::string message = record.SerializeAsString();
  std::string bytes(kMagic);
  AppendWord(kFormatVersion, bytes);
  AppendWord(static_cast<uint32_t>(message.size()), bytes);
  const size_t header_size = bytes.size();
  uLongf packed_size = compressBound(message.size());
  bytes.resize(header_size + packed_size);
  compress(reinterpret_cast<Bytef*>(&bytes[header_size]), &packed_size,
           reinterpret_cast<const Bytef*>(message.data()), message.size());
  bytes.resize(header_size + packed_size);
  return bytes;
}

absl::StatusOr<v1::Record> DecodeRecord(absl::string_view bytes) {
  if (!absl::ConsumePrefix(&bytes, kMagic) || bytes.size() < 8) {
    return Invalid("this is not a Bot Arena record");
  }
  if (const uint32_t version = ConsumeWord(bytes); version != kFormatVersion) {
    return Invalid("the record is in format ", version,
                   ", and this release reads only format ", kFormatVersion,
                   "; use a newer Bot Arena");
  }
  uLongf size = ConsumeWord(bytes);
  if (size > kMaxRecordBytes) {
    return Invalid("the record unpacks to ", size, " bytes; the limit is ",
                   kMaxRecordBytes);
  }
  // Checked first, so that a small file cannot take much memory.
  constexpr size_t kBestZlibRatio = 1032;
  std::string message(std::min<size_t>(size, kBestZlibRatio * bytes.size()),
                      '\0');
  v1::Record record;
  if (size != message.size() ||
      uncompress(reinterpret_cast<Bytef*>(message.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()),
                 bytes.size()) != Z_OK ||
      size != message.size() || !record.ParseFromString(message)) {
    return Invalid("the record is damaged or cut short");
  }
  record.mutable_setup()->set_rules_version(record.rules_version());
  return record;
}

}  // namespace botarena
