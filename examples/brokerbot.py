#!/usr/bin/env python3
"""A Spellcast bot that lives behind a club's broker. One hand casts Cause Light Wounds, and the other Missile.

It needs pika, which Debian has as python3-pika, and the URL that the club's organiser has given you:

    SPELLCAST_BROKER=amqps://bot-7:PASSWORD@club.example.org/spellcast python3 examples/brokerbot.py
"""
import json
import os
import sys
import time

import pika

BROKER = pika.URLParameters(os.environ["SPELLCAST_BROKER"])
USER = BROKER.credentials.username


def choose_answer(question, view):
    if question["ask"]["type"] != "gestures":
        return question["usual"]
    me = next(b for b in view["beings"] if b["id"] == view["you"])
    made = len(me.get("moves", []))
    return {"gestures": {"left": "WFP"[made % 3], "right": "SD"[made % 2]}}


def on_message(channel, _delivery, properties, body):
    # Several duels may be running. A bot with a memory keeps one for each reply_to, until that duel ends.
    if properties.type == "end":
        return
    message = json.loads(body)
    question = message["question"]
    reply = {"id": question["id"], "answer": choose_answer(question, message["view"])}
    channel.basic_publish(f"{USER}.answers", routing_key=properties.reply_to, body=json.dumps(reply))


while True:
    try:
        with pika.BlockingConnection(BROKER) as connection:
            channel = connection.channel()
            channel.basic_consume(f"{USER}.questions", on_message, auto_ack=True)
            print("Waiting for questions", flush=True)
            channel.start_consuming()
    except (pika.exceptions.AMQPError, OSError) as error:
        print(f"Cannot use the broker: {error!r}", file=sys.stderr)
    time.sleep(1)
