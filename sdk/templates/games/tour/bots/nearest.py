"""Always goes to the nearest town that it has not visited."""
import math

places = [tuple(map(int, input().split())) for _ in range(int(input()))]
tour = [0]
left = set(range(1, len(places)))
while left:
    tour.append(min(left, key=lambda town: math.dist(places[tour[-1]], places[town])))
    left.remove(tour[-1])
print(*tour)
