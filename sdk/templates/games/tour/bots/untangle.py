"""Reverses a stretch of the tour wherever that shortens it, for a bounded number of tries."""
import itertools
import math

MOST_TRIES = 400_000

places = [tuple(map(int, input().split())) for _ in range(int(input()))]
tour = list(range(len(places)))


def road(a: int, b: int) -> float:
    return math.dist(places[tour[a]], places[tour[b]])


for _ in range(max(MOST_TRIES // len(tour) ** 2, 1)):
    before = list(tour)
    for first, last in itertools.combinations(range(1, len(tour)), 2):
        after = (last + 1) % len(tour)
        if road(first - 1, last) + road(first, after) < road(first - 1, first) + road(last, after):
            tour[first:last + 1] = reversed(tour[first:last + 1])
    if tour == before:
        break
print(*tour)
