// ThreadSanitizer cannot see the atomics inside the prebuilt abseil and
// Protobuf, so it takes the freeing of a shared Status, and the first use of a
// descriptor, for races.
extern "C" const char* __tsan_default_suppressions() {
  return "race:absl::*::Status::Unref\n"
         "race:google::protobuf::internal::AssignDescriptors\n";
}
