#include "client/support/verdict.h"

#include "client/support/json_output.h"
#include "client/support/output.h"
#include "sdk/base/text.h"
#include "sdk/cli/report.h"

namespace botarena::client {

absl::Status PrintVerdict(const v1::Match& run, const std::string& note,
                          bool json) {
  if (run.seats().empty()) return absl::DataLossError("the result has no seat");
  if (!note.empty()) Note("note: " + Printable(note));
  const bool finished = run.seats(0).outcome() == v1::OUTCOME_FINISHED;
  if (json) {
    PrintVerdictJson(run);
  } else {
    const std::string details = DescribeDetails(run.seats(0));
    Print(run.id().empty() ? "" : Printable(run.id()) + "  ",
          DescribeSeat(run, 0),
          finished ? " after " + Counted(run.frames(), "frame") : "",
          details.empty() ? "" : "; ", details);
  }
  return finished ? absl::OkStatus() : absl::AbortedError("");
}

}  // namespace botarena::client
