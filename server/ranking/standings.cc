#include "server/ranking/standings.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"

namespace botarena::server {

void Standings::RankLines(const Round& round,
                          std::vector<RatedVersion*>& lines) const {
  // In a closing round all have played equally often, so the rating decides,
  // and not the interval.
  const auto is_ahead = [&](const v1::Standing& one,
                            const v1::Standing& other) {
    return round.is_closing_round && !round.first_method
               ? sign_ * one.rating() > sign_ * other.rating()
               : IsAhead(one, other);
  };
  const bool by_score = round.scale == v1::SCALE_BEST_SCORE;
  if (!by_score) {
    std::ranges::sort(lines, {}, [](const RatedVersion* line) {
      return std::string_view(line->standing.bot());
    });
    std::ranges::stable_sort(lines, is_ahead, &RatedVersion::standing);
  }
  for (size_t i = 0; i < lines.size(); ++i) {
    v1::Standing& standing = lines[i]->standing;
    const bool is_tied = i > 0 && !by_score && !round.first_method &&
                         !is_ahead(lines[i - 1]->standing, standing);
    standing.set_rank(is_tied ? lines[i - 1]->standing.rank()
                              : static_cast<int>(i) + 1);
  }
}

bool Standings::IsAhead(const v1::Standing& one,
                        const v1::Standing& other) const {
  const auto key = [this](const v1::Standing& standing) {
    return std::tuple(!standing.provisional(),
                      sign_ > 0 ? standing.low() : -standing.high(),
                      sign_ * standing.rating());
  };
  return key(one) > key(other);
}

Standings::Standings(const Round& round, std::vector<RatedVersion> versions,
                     const std::set<std::string>& withdrawn,
                     std::vector<Placings> excluded)
    : sign_(round.scale == v1::SCALE_MEAN_SCORE && !round.higher_is_better ? -1
                                                                           : 1),
      versions_(std::move(versions)),
      excluded_(std::move(excluded)) {
  for (RatedVersion& version : versions_) {
    version.standing.set_provisional(round.scale != v1::SCALE_BEST_SCORE &&
                                     version.standing.matches() <
                                         kMatchesToSettle);
    by_id_[version.id] = &version;
    by_name_[absl::AsciiStrToLower(version.standing.bot())].push_back(&version);
  }
  for (auto& [name, lines] : by_name_) {
    std::ranges::sort(lines, std::greater(), [](const RatedVersion* version) {
      return std::pair(version->precedence, version->id);
    });
  }

  const bool with_house = !round.closed || round.first_method;
  std::vector<RatedVersion*> listed;
  for (RatedVersion& version : versions_) {
    const std::string name = absl::AsciiStrToLower(version.standing.bot());
    if (by_name_[name].front() == &version && !withdrawn.contains(name) &&
        (version.set_aside_in == 0 || version.set_aside_in != round.id) &&
        (with_house || version.standing.entry() != v1::ENTRY_HOUSE)) {
      listed.push_back(&version);
    }
  }
  RankLines(round, listed);
  ranked_.assign(listed.begin(), listed.end());
}

const RatedVersion* Standings::Find(int64_t version_id) const {
  const auto found = by_id_.find(version_id);
  return found == by_id_.end() ? nullptr : found->second;
}

Standings::Lines Standings::VersionsOf(const std::string& bot) const {
  const auto found = by_name_.find(absl::AsciiStrToLower(bot));
  return found == by_name_.end() ? Lines() : found->second;
}

}  // namespace botarena::server
