#include "client/league/terms.h"

#include <filesystem>

#include "absl/strings/str_join.h"
#include "client/support/game_spec.h"
#include "sdk/base/clock.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"

namespace botarena::client {
namespace {

std::string WholePath(const std::string& path) {
  std::error_code error;
  return path.empty() ? ""
                      : std::filesystem::weakly_canonical(
                            std::filesystem::absolute(path, error), error);
}

LeagueTerms TermsOf(Series& series) {
  const Series::Terms& typed = series.terms();
  return {
      .game = series.game().facts().name,
      .rules_version = series.game().facts().rules_version,
      .options = series.levels().first().options.values(),
      .seats = series.seats(),
      .clock = FormatClock(series.clock()),
      .seeds = typed.seeds.empty()
                   ? std::vector{absl::StrCat(series.levels().PlaceOf(0).seed)}
                   : typed.seeds,
      .level = WholePath(typed.level),
      .level_hash = series.levels().HashOfFiles()};
}

// Fills in what the user has left out.
absl::Status Complete(const LeagueTerms& kept, Series::Terms& typed) {
  ARENA_ASSIGN_OR_RETURN(const v1::Setup setup,
                         LevelFlags{.settings = typed.settings}.ToSetup());
  const OptionValues given =
      FindVariant(typed.game)
          .value_or(Variant())
          .OptionsWith({setup.options().begin(), setup.options().end()});
  typed.settings.clear();
  for (const auto& [name, value] :
       Variant{.ladder = {.options = kept.options}}.OptionsWith(given))
    typed.settings.push_back(absl::StrCat(name, "=", value));
  if (typed.seeds.empty()) typed.seeds = kept.seeds;
  if (typed.level.empty()) typed.level = kept.level;
  if (!typed.seats) typed.seats = kept.seats;
  if (typed.clock.empty()) typed.clock = kept.clock;
  return absl::OkStatus();
}

absl::Status OtherTerms(const LeagueTerms& kept) {
  return Invalid(
      "that league plays ", kept.game, " under rules ", kept.rules_version,
      ", with ", Counted(kept.seats, "seat"), ", --clock ", kept.clock,
      ", --seed ", Printable(absl::StrJoin(kept.seeds, ","), 60),
      kept.level.empty() ? "" : ", --level ", kept.level,
      kept.options.empty() ? "" : " and ", DescribeOptions(kept.options),
      "; results under other terms need another --dir");
}

}  // namespace

absl::Status PrepareUnderTerms(League& league, Series& series,
                               const std::vector<std::string>& bots) {
  if (league.is_new()) {
    ARENA_RETURN_IF_ERROR(series.Prepare(2, bots));
    league.SetTerms(TermsOf(series));
    return absl::OkStatus();
  }
  const LeagueTerms& kept = league.terms();
  ARENA_ASSIGN_OR_RETURN(const SharedGame game, ReadGame(series.terms().game));
  if (game->facts().name != kept.game) return OtherTerms(kept);
  ARENA_RETURN_IF_ERROR(Complete(kept, series.terms()));
  ARENA_RETURN_IF_ERROR(series.Prepare(kept.seats, bots));
  LeagueTerms now = TermsOf(series);
  // A game may have gained an option since.
  std::erase_if(now.options, [&kept](const auto& option) {
    return option.first != kGeneratorOption &&
           !kept.options.contains(option.first);
  });
  if (now.level == kept.level && now.level_hash != kept.level_hash)
    return Invalid("the levels in ", Printable(kept.level),
                   " have changed since the league began; restore them, or "
                   "use another --dir");
  return now == kept ? absl::OkStatus() : OtherTerms(kept);
}

}  // namespace botarena::client
