"""Prints the level of a seed. Usage: generate.py SEED TOWNS"""
import random
import sys

SIDE = 1000

chance = random.Random(int(sys.argv[1]))
towns = int(sys.argv[2])
print(towns)
for place in chance.sample(range(SIDE * SIDE), towns):
    print(*divmod(place, SIDE))
