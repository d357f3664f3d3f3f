"""Prints the length of a tour, or 0 for a wrong one. Usage: score.py INPUT OUTPUT"""
import json
import math
import sys
from pathlib import Path

SIDE = 1000
MARGIN = 20


def read_tour(answer: str, towns: int) -> list[int]:
    words = answer.split()
    if sorted(words) != sorted(map(str, range(towns))):
        raise ValueError(f"the answer must name each town from 0 to {towns - 1} once")
    return [int(word) for word in words]


def draw(stops: list[tuple[int, int]]) -> dict[str, object]:
    points = [(x + MARGIN, y + MARGIN) for x, y in stops]
    legs = zip(points, points[1:] + points[:1])
    roads = [{"line": [*a, *b], "width": 4, "color": "seat0"} for a, b in legs]
    towns = [{"circle": [*point, 7], "color": "#ffffff"} for point in points]
    return {"size": [SIDE + 2 * MARGIN] * 2, "shapes": [*roads, *towns]}


def main() -> None:
    level, answer = (Path(path).read_text(encoding="utf-8") for path in sys.argv[1:])
    numbers = [int(word) for word in level.split()]
    places = list(zip(numbers[1::2], numbers[2::2]))
    try:
        stops = [places[town] for town in read_tour(answer, numbers[0])]
    except ValueError as error:
        print(error)
        print("Score = 0")
        return
    # A line of JSON is the view.
    print(json.dumps(draw(stops)))
    print("Score =", round(sum(map(math.dist, stops, stops[1:] + stops[:1]))))


main()
