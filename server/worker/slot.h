// A worker's core: it builds uploads and plays their seats in the sandbox. It
// knows neither gRPC nor the store. See docs/sandbox.md.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "botarena/work/work.pb.h"

namespace botarena::server {

// Gives the artifact of a submission's build. It may block, and is called on
// the slot's thread, which End and the destructor then wait for.
using Fetch = std::function<absl::StatusOr<std::string>(
    const std::string& submission_id)>;

struct WorkshopOptions {
  // Folders of tools outside /usr, such as a Rust toolchain. Sandboxes read
  // them at the same paths, and find their `bin` first in PATH. One that is
  // missing is logged and left out.
  std::vector<std::string> toolchains;
  // The server's own files: its database, config and keys. If one lies under
  // a folder that sandboxes read, its own folder is hidden from them.
  std::vector<std::string> secrets;
};

// What the slots of one process share: a tested sandbox, a bounded cache of
// unpacked builds, and a meter of the host's lag. Thread-safe.
class Workshop {
 public:
  // Tests the sandbox. The error says how to mend it.
  static absl::StatusOr<std::unique_ptr<Workshop>> Open(
      const WorkshopOptions& options = {});
  ~Workshop();

 private:
  friend class Slot;
  struct Parts;

  explicit Workshop(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

// One core, which does one job at a time on a thread of its own.
//
//   Build  is answered by `built`.
//   Match  is not answered, unless by `fault`.
//   Turn   is answered by `answers`, with an Answer for each start and frame,
//          or by `fault`. After a fault, turns are ignored.
//   End    interrupts at once, and is always answered by `ended`. What it
//          interrupts is not answered.
class Slot {
 public:
  // `workshop` must outlive the slot. It takes a core that no other slot has,
  // or else the one that `index` picks. `report` is called on the slot's
  // thread, which keeps to that core, and may call Take.
  Slot(Workshop& workshop, int index, Fetch fetch,
       std::function<void(work::Report)> report);
  // Ends the job, without a report.
  ~Slot();

  // Never blocks. Thread-safe.
  void Take(work::Order order);

 private:
  class Loop;

  std::unique_ptr<Loop> loop_;
};

}  // namespace botarena::server
