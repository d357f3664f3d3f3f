"""Leapfrog's bots and levels, with which the tests know every move in advance."""

from botarena import leapfrog, v1

# The stones to move, with three frogs a side.
SOLUTION = (3, 5, 6, 4, 2, 1, 3, 5, 7, 6, 4, 2, 3, 5, 4)
THREE_A_SIDE = {"left": "3", "right": "3", "sizes": "fixed"}


def practice(**fields):
    return v1.Practice(options=THREE_A_SIDE, clock=v1.Clock(), **fields)


class Reciter:
    """It loses if it sees a frame twice or misses one, or if matches share an object."""

    def __init__(self, start):
        self.stones = iter(SOLUTION)

    def play(self, frame):
        return leapfrog.Move(stone=next(self.stones))


def ending(result):
    seat = result.match.seats[result.seat]
    return v1.Outcome.Name(seat.outcome).removeprefix("OUTCOME_").lower(), seat.score


SOLVED = ("finished", len(SOLUTION))
