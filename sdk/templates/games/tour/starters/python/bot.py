"""Visits the towns from left to right."""
places = [tuple(map(int, input().split())) for _ in range(int(input()))]
print(*sorted(range(len(places)), key=lambda town: places[town]))
