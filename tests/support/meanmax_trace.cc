#include "tests/support/meanmax_trace.h"

#include <zlib.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "tests/support/fixtures.h"

namespace botarena::test {
namespace {

using nlohmann::json;

constexpr char kSuffix[] = ".jsonl.gz";

std::string Gunzip(const std::filesystem::path& path) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(
      gzopen(path.c_str(), "rb"), gzclose);
  std::string text;
  std::array<char, 1 << 16> buffer;
  int size = -1;
  while (file &&
         (size = gzread(file.get(), buffer.data(), buffer.size())) > 0) {
    text.append(buffer.data(), size);
  }
  if (size < 0) throw std::runtime_error("cannot read " + path.string());
  return text;
}

std::array<MeanMaxTrace::Exchange, 3> TurnOf(const json& line) {
  std::array<MeanMaxTrace::Exchange, 3> turn;
  for (size_t seat = 0; seat < turn.size(); ++seat) {
    const json& input = line.at("in").at(seat);
    const json& output = line.at("out").at(seat);
    if (!input.is_null()) input.get_to(turn[seat].input.emplace());
    if (!output.is_null()) output.get_to(turn[seat].output.emplace());
  }
  return turn;
}

}  // namespace

std::vector<std::string> MeanMaxTraceNames() {
  std::vector<std::string> names;
  for (const auto& entry :
       std::filesystem::directory_iterator(DataPath("meanmax"))) {
    const std::string file = entry.path().filename();
    absl::string_view name = file;
    if (absl::ConsumeSuffix(&name, kSuffix)) names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

MeanMaxTrace ReadMeanMaxTrace(const std::string& name) {
  const std::vector<std::string> lines = absl::StrSplit(
      Gunzip(DataPath("meanmax/" + name + kSuffix)), '\n', absl::SkipEmpty());
  const json first = json::parse(lines.at(0));
  const json last = json::parse(lines.back());
  MeanMaxTrace trace = {.name = name,
                        .league = first.at("league"),
                        .seed = first.at("seed"),
                        .scores = last.at("scores"),
                        .ranks = last.at("ranks"),
                        .eliminated = last.at("eliminated"),
                        .final_input = last.at("final")};
  for (int& rank : trace.ranks) ++rank;
  for (int turn = 1; turn <= last.at("turns"); ++turn) {
    trace.turns.push_back(TurnOf(json::parse(lines.at(turn))));
  }
  return trace;
}

}  // namespace botarena::test
