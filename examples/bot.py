#!/usr/bin/env python3
"""A Spellcast bot: the left hand summons goblins, and the right shields or stabs.

    spellcast arena apprentice "Goblins=python3 examples/bot.py"
"""
import json
import sys


def gestures(view):
    me = next(b for b in view["beings"] if b["id"] == view["you"])
    others = [b for b in view["beings"] if b is not me and b["state"] == "alive"]

    # Summon Goblin is S, F, W. Go on from whatever the hand really did.
    made = "".join(move["gestures"]["left"] for move in me.get("moves", []))
    left = "W" if made.endswith("SF") else "F" if made.endswith("S") else "S"

    monster = any(b["kind"] != "wizard" and b.get("master") != me["id"] for b in others)
    missile = any("S" in b["moves"][-1]["gestures"].values() for b in others if b.get("moves"))
    # A mind spell could turn the other hand into a palm too, and two palms surrender.
    bound = any(e["spell"] in ("paralysis", "confusion", "charm-person") for e in me.get("effects", []))
    return {"left": left, "right": "P" if (monster or missile) and not bound else "K"}


for line in sys.stdin:
    message = json.loads(line)
    question = message["question"]
    answer = question["usual"]
    if question["ask"]["type"] == "gestures":
        answer = {"gestures": gestures(message["view"])}
    print(json.dumps({"id": question["id"], "answer": answer}), flush=True)
