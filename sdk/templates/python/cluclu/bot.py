"""Player 1 wanders, always taking the way that it has tried least. Player 2 never launches.

To do better: head for the ingots, each a $ in `frame.map`, and then bring in player 2.
"""

from collections import Counter

from botarena import resign, run_bot, v1
from botarena.cluclu import WAIT, Frame, Move, Start


class Wanderer:
    def __init__(self, start: Start) -> None:
        self.tries: Counter[tuple[int, int, int, int]] = Counter()

    def play(self, frame: Frame) -> Move | v1.Move:
        player = frame.players[0]
        ways = [
            (player.x, player.y, player.heading, letter)
            for letter in player.legal
            if letter != WAIT
        ]
        if not ways:
            return resign("player 1 is stuck")
        way = min(ways, key=lambda way: self.tries[way])
        self.tries[way] += 1
        return Move(player1=way[-1], player2=WAIT)


if __name__ == "__main__":
    run_bot("cluclu", Wanderer)
