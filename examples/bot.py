#!/usr/bin/env python3
"""A Spellcast bot: the left hand summons goblins, and the right shields or stabs.

    spellcast arena apprentice "Goblins=python3 examples/bot.py"
"""
import json
import sys

MIND_SPELLS = ("paralysis", "confusion", "charm-person")


def left_gesture(me):
    """Return the next gesture of Summon Goblin (S, F, W), going on from whatever the hand really did."""
    made = "".join(move["gestures"]["left"] for move in me.get("moves", []))
    if made.endswith("SF"):
        return "W"
    if made.endswith("S"):
        return "F"
    return "S"


def right_gesture(me, others):
    """Return a palm, which casts Shield, if a monster or a Missile threatens. Otherwise return a stab."""
    # A mind spell could turn the other hand into a palm too, and two palms surrender.
    if any(effect["spell"] in MIND_SPELLS for effect in me.get("effects", [])):
        return "K"
    hostile_monster = any(b["kind"] != "wizard" and b.get("master") != me["id"] for b in others)
    # Missile is S, D, so any hand that has just snapped may finish one.
    missile_coming = any("S" in b["moves"][-1]["gestures"].values() for b in others if b.get("moves"))
    return "P" if hostile_monster or missile_coming else "K"


def choose_gestures(view):
    me = next(b for b in view["beings"] if b["id"] == view["you"])
    others = [b for b in view["beings"] if b is not me and b["state"] == "alive"]
    return {"left": left_gesture(me), "right": right_gesture(me, others)}


# Each line of input is one question, and needs one line of output.
for line in sys.stdin:
    message = json.loads(line)
    question = message["question"]
    if question["ask"]["type"] == "gestures":
        answer = {"gestures": choose_gestures(message["view"])}
    else:
        answer = question["usual"]
    print(json.dumps({"id": question["id"], "answer": answer}), flush=True)
