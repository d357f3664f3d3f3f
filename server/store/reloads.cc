#include "server/store/reloads.h"

#include "absl/strings/str_join.h"
#include "botarena/work/stored.pb.h"
#include "sdk/base/digest.h"
#include "sdk/base/status.h"
#include "sdk/base/text.h"
#include "sdk/games/catalog.h"
#include "server/store/games.h"

namespace botarena::server {
namespace {

work::Ladders::Ladder ToStored(const Ladder& ladder) {
  const LadderTerms terms = ladder.terms->Get();
  work::Ladders::Ladder stored;
  stored.set_name(ladder.name);
  *stored.mutable_setup() = ladder.setup;
  *stored.mutable_clock() = ladder.clock;
  if (ladder.fixed_level)
    *stored.mutable_fixed_level() = *ladder.fixed_level->setup;
  stored.mutable_admits()->Add(terms.admits.begin(), terms.admits.end());
  if (terms.closes) stored.set_closes(*terms.closes);
  stored.set_closing_matches(terms.closing_matches);
  stored.mutable_accounts()->Add(terms.accounts.begin(), terms.accounts.end());
  stored.set_challenges(terms.challenges);
  return stored;
}

absl::StatusOr<Ladder> FromStored(Sql& sql,
                                  const work::Ladders::Ladder& stored) {
  Ladder ladder = {
      .name = stored.name(), .setup = stored.setup(), .clock = stored.clock()};
  if (ladder.setup.game_version().empty()) {
    ARENA_ASSIGN_OR_RETURN(ladder.game, FindGame(ladder.setup.game()));
  } else {
    ARENA_ASSIGN_OR_RETURN(GameSource source,
                           ReadGame(sql, ladder.setup.game_version()));
    ARENA_ASSIGN_OR_RETURN(ladder.kept_game, KeptGame::Read(std::move(source)));
    ladder.game = &ladder.kept_game->game;
  }
  if (stored.has_fixed_level()) {
    ARENA_ASSIGN_OR_RETURN(ladder.fixed_level,
                           LoadLevel(*ladder.game, stored.fixed_level()));
  }
  LadderTerms terms = {
      .closing_matches = stored.closing_matches(),
      .accounts = {stored.accounts().begin(), stored.accounts().end()},
      .challenges = stored.challenges()};
  for (const int entry : stored.admits())
    terms.admits.push_back(static_cast<v1::Entry>(entry));
  if (stored.has_closes()) terms.closes = stored.closes();
  ladder.terms->Set(std::move(terms));
  return ladder;
}

}  // namespace

std::string HashOfLadders(const std::vector<Ladder>& ladders) {
  std::string hash;
  for (const Ladder& ladder : ladders) {
    // A setup's options are serialised in no fixed order.
    work::Ladders::Ladder stored = ToStored(ladder);
    stored.clear_setup();
    stored.clear_fixed_level();
    hash = Sha256(absl::StrCat(hash, ladder.Definition(),
                               ladder.setup.game_version(),
                               stored.SerializeAsString()));
  }
  return hash;
}

absl::StatusOr<int64_t> AddReload(Sql& sql, const std::string& earlier_hash,
                                  const std::vector<Ladder>& ladders) {
  work::Ladders stored;
  for (const Ladder& ladder : ladders) *stored.add_ladders() = ToStored(ladder);
  return sql.Number(
      "INSERT INTO reloads (earlier_hash, ladders) VALUES (?1, ?2) RETURNING "
      "id",
      {earlier_hash, Blob{stored.SerializeAsString()}});
}

absl::StatusOr<int64_t> LastReloadId(Sql& sql) {
  return sql.Number("SELECT MAX(id) FROM reloads");
}

absl::StatusOr<std::vector<Ladder>> ReadReload(Sql& sql, int64_t id) {
  ARENA_ASSIGN_OR_RETURN(
      const auto stored,
      sql.SelectValue<work::Ladders>(
          "SELECT ladders FROM reloads WHERE id = ?1", {id}));
  if (!stored) return DamagedRow();
  std::vector<Ladder> ladders;
  for (const work::Ladders::Ladder& ladder : stored->ladders()) {
    ARENA_ASSIGN_OR_RETURN(ladders.emplace_back(), FromStored(sql, ladder));
  }
  return ladders;
}

absl::StatusOr<bool> WasReplaced(Sql& sql, const std::string& hash) {
  return sql.Number("SELECT COUNT(*) FROM reloads WHERE earlier_hash = ?1",
                    {hash});
}

}  // namespace botarena::server
