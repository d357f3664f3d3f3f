"""Which of a join's matches have been played, and which remain."""

from botarena import v1


class Progress:
    """Matches that run at once end in any order, so a series of seeds may have gaps."""

    def __init__(self, join: v1.Join) -> None:
        self._join = join
        # A room's seeds are those of whoever came first.
        self._is_series = join.practice.HasField("seed") and not join.practice.room
        # The first `_in_order` matches are played, and those with the indexes in `_ahead`.
        self._in_order = 0
        self._ahead: set[int] = set()
        self._last_id: str | None = None

    def add(self, match: v1.Match) -> None:
        # A bot that holds several seats has a result for each.
        if match.id == self._last_id or match.seats[0].outcome == v1.OUTCOME_VOID:
            return
        self._last_id = match.id
        first_seed = self._join.practice.seed
        self._ahead.add((match.seed - first_seed) % 2**64 if self._is_series else self._in_order)
        while self._in_order in self._ahead:
            self._ahead.remove(self._in_order)
            self._in_order += 1

    def remaining(self) -> list[v1.Join]:
        """A join for each gap, and one for the matches that follow."""
        joins = []
        start = self._in_order
        for played in sorted(self._ahead):
            if played > start:
                joins.append(self._part(start, played - start))
            start = played + 1
        if self._join.matches < 0:
            joins.append(self._part(start, -1))
        elif (left := max(self._join.matches, 1) - start) > 0:
            joins.append(self._part(start, left))
        return joins

    def _part(self, skipped: int, matches: int) -> v1.Join:
        part = v1.Join()
        part.CopyFrom(self._join)
        part.matches = matches
        if part.practice.HasField("seed"):
            part.practice.seed = (part.practice.seed + skipped + 2**63) % 2**64 - 2**63
        return part
