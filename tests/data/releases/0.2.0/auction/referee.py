"""Sealed bids for one to eight seats, with hidden values and scores that have fractions.

Each round every seat is told what the lot is worth to it, and bids. The highest bid takes the
lot. A bid of BOOM crashes the referee, and with `fragile` so does a seat that fails.
"""

import json
import random

start = json.loads(input())["start"]
options = start["options"]
dice = random.Random(start["seed"])
scores = [0.0] * start["seats"]
playing = list(range(start["seats"]))
out = []
for lot in range(int(options["lots"])):
    values = [dice.randrange(10, 100) for _ in scores]
    secrets = [f"{value} secret-{lot}-{seat}" for seat, value in enumerate(values)]
    print(json.dumps({
        "ask": [{"seat": seat, "input": secrets[seat] + "\n"} for seat in playing],
        "out": out,
        "scores": scores,
        "view": {"text": f"lot {lot}"},
        "secret_view": {"text": f"lot {lot}, secretly worth {values}"},
    }), flush=True)
    bids, out = {}, []
    for answer in json.loads(input())["answers"]:
        seat = answer["seat"]
        if "failed" in answer and options["fragile"] == "false":
            continue
        [bid] = answer["lines"]
        assert bid != "BOOM"
        if bid.isascii() and bid.isdigit() and len(bid) < 4:
            bids[seat] = int(bid)
        else:
            out.append({"seat": seat, "outcome": "illegal_move", "reason": f"{bid} is no bid"})
    playing = list(bids)
    if bids:
        winner = max(bids, key=bids.get)
        scores[winner] += (values[winner] - bids[winner]) / 4
end = {"tags": {"lots": int(options["lots"])}, "seat_tags": [{"half": s / 2} for s in scores]}
print(json.dumps({"scores": scores, "out": out, "end": end}), flush=True)
