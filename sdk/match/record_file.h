// The bytes of a record. See docs/records.md.
#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "botarena/v1/record.pb.h"

namespace botarena {

// The largest record, packed or unpacked.
inline constexpr size_t kMaxRecordBytes = 256 << 20;

std::string EncodeRecord(const v1::Record& record);

// Names the cause if `bytes` is no record, of a newer format, or damaged.
// The setup names the rules that were played, so LoadLevel gives the same
// level.
absl::StatusOr<v1::Record> DecodeRecord(absl::string_view bytes);

}  // namespace botarena
