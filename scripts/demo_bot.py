"""A Mean Max bot that takes its time, so that the demo always has a live match."""

import json
import math
import sys
import time

PAUSE_SECONDS = 0.2
Thing = dict[str, int]


def chase(things: list[Thing], car: Thing) -> dict[str, object]:
    here = (car["x"], car["y"])
    goal = min(things, key=lambda it: math.dist((it["x"], it["y"]), here), default={"x": 0, "y": 0})
    x, y = goal["x"] - car["vx"], goal["y"] - car["vy"]
    return {"action": "DRIVE", "x": x, "y": y, "throttle": 300}


def main() -> None:
    seat = json.loads(input())["seat"]
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        frame = json.loads(line)["meanmax"]
        cars = frame["vehicles"]
        reaper, destroyer, doof = (car for car in cars if car["seat"] == seat)
        tankers = [car for car in cars if car["kind"] == "TANKER"]
        rivals = [car for car in cars if car["kind"] == "REAPER" and car is not reaper]
        move = {
            "reaper": chase(frame["wrecks"], reaper),
            "destroyer": chase(tankers, destroyer),
            "doof": chase(rivals, doof),
        }
        time.sleep(PAUSE_SECONDS)
        print(json.dumps({"meanmax": move}), flush=True)


if __name__ == "__main__":
    main()
