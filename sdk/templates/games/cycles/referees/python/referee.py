"""The referee of light cycles. It reads a JSON object on each line, and prints one in reply."""

import json
import random
from typing import Any

Cell = tuple[int, int]
Json = dict[str, Any]

STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}


class Game:
    def __init__(self, start: Json) -> None:
        self.size = int(start["options"]["size"])
        # The seats begin opposite each other, so that none has more room.
        dice = random.Random(start["seed"])
        x, y = dice.randrange(1, self.size // 2), dice.randrange(1, self.size // 2)
        far = self.size - 1
        places = [(x, y), (far - x, far - y), (far - y, x), (y, far - x)]
        self.trails = [[place] for place in places[: start["seats"]]]
        self.riding = set(range(start["seats"]))
        self.is_first_turn = True

    def play(self, answers: list[Json]) -> list[Json]:
        """Moves all cycles at once, and returns the seats that the rules put out."""
        out = []
        targets: dict[int, Cell] = {}
        for answer in answers:
            seat = answer["seat"]
            if "failed" in answer:  # It crashed or ran out of time, which the arena records.
                continue
            step = STEPS.get(answer["lines"][0].strip().upper())
            if step is None:
                reason = "a move is UP, DOWN, LEFT or RIGHT"
                out.append({"seat": seat, "outcome": "illegal_move", "reason": reason})
                continue
            x, y = self.trails[seat][-1]
            targets[seat] = (x + step[0], y + step[1])
        crashes = {seat: self.crash_at(cell, targets) for seat, cell in targets.items()}
        self.riding = {seat for seat, crash in crashes.items() if not crash}
        for seat, crash in crashes.items():
            if crash:
                out.append({"seat": seat, "outcome": "lost", "reason": crash})
            else:
                self.trails[seat].append(targets[seat])
        self.is_first_turn = False
        return out

    def crash_at(self, cell: Cell, targets: dict[int, Cell]) -> str | None:
        if min(cell) < 0 or max(cell) >= self.size:
            return "it hit the wall"
        if any(cell in trail for trail in self.trails):
            return "it hit a trail"
        if list(targets.values()).count(cell) > 1:
            return "it hit another cycle"
        return None

    def input_for(self, seat: int) -> str:
        text = f"{self.size} {len(self.trails)} {seat}\n" if self.is_first_turn else ""
        for other, trail in enumerate(self.trails):
            x, y = trail[-1] if other in self.riding else (-1, -1)
            text += f"{x} {y}\n"
        return text

    def view(self) -> Json:
        """Text for terminals, and shapes for browsers. A shape with an id glides."""
        rows = [["."] * self.size for _ in range(self.size)]
        shapes: list[Json] = [{"rect": [0, 0, self.size, self.size], "color": "#0b1020"}]
        for seat, trail in enumerate(self.trails):
            for x, y in trail:
                rows[y][x] = str(seat) if (x, y) == trail[-1] else "ox+="[seat]
            points = [number + 0.5 for cell in trail for number in cell]
            look = {"color": f"seat{seat}", "opacity": 1 if seat in self.riding else 0.35}
            shapes.append({"line": points, "width": 0.45, "id": f"trail{seat}", **look})
            shapes.append({"circle": [*points[-2:], 0.45], "id": f"cycle{seat}", **look})
        text = "\n".join(" ".join(row) for row in rows)
        return {"text": text, "size": [self.size, self.size], "shapes": shapes}


def main() -> None:
    game = Game(json.loads(input())["start"])
    out: list[Json] = []
    while True:
        scores = [len(trail) - 1 for trail in game.trails]
        message = {"scores": scores, "out": out, "view": game.view()}
        if len(game.riding) < 2:
            print(json.dumps({**message, "end": {"tags": {"size": game.size}}}), flush=True)
            return
        asks = [{"seat": seat, "input": game.input_for(seat)} for seat in sorted(game.riding)]
        print(json.dumps({**message, "ask": asks}), flush=True)
        out = game.play(json.loads(input())["answers"])


if __name__ == "__main__":
    main()
