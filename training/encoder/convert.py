"""Turns the generative reader's lines (data/) into messages with the encoder's labels."""

import re
from dataclasses import replace

from catalogue import BY_ANY_NAME, FREE_TOPICS, PREDICATE_KINDS, SLOTS, UNSAID
from generative.grammar import Claim, Example, claims
from labels import SCOPE, SPEAKER, Message, Value, find, find_topic

UNLABELLED = frozenset({"instead", "future", "bears_on"})
THINGS = ("car", "bike", "phone", "computer", "tablet", "watch", "headphones", "camera")
# These lines were labelled without the catalogue, so a predicate stands for any of these kinds.
EITHER = {
    "located_in": ("home", "located_in", "neighbourhood", "address"),
    "member_of": ("member_of", "club", "team", "gym", "place of worship"),
    "works_on": ("works_on", "project"),
    "likes": ("likes", "hobby", "sport", "sports team"),
    "owns": ("owns", "pet", "game console", "home type", *THINGS),
    "uses": ("uses", *(name for name, slot in SLOTS.items() if slot.predicate == "uses")),
    "subscribes_to": ("plan",),
    "has_contact": ("main",),
}


def convert(example: Example) -> Message | None:
    """None if the labels cannot be carried over whole."""
    if example.is_question:
        return _question(example)
    values: dict[int, Value] = {}
    for claim in claims(example.label):
        value = _value(claim, example)
        if value and (same := values.get(value.start)):
            both = f"{same.who} and {value.who}"
            value = replace(same, who=both) if both in example.text else None
        if not value:
            return None
        values[value.start] = value
    in_order = tuple(values[start] for start in sorted(values))
    return Message(example.text, in_order, example.previous, unlabelled=UNLABELLED)


def _value(claim: Claim, example: Example) -> Value | None:
    words = ("me", "I", "my", "us", "we") if claim.object == SPEAKER else (claim.object,)
    span = next(filter(None, (find(word, example.text) for word in words)), None)
    kinds = _kinds(claim, example.source)
    if not span or not kinds or claim.object == SCOPE:
        return None
    topic = claim.topic if {"kin", *FREE_TOPICS}.intersection(kinds) else ""
    marks = frozenset("hedged" if mark == "maybe" else mark for mark in claim.marks)
    return Value(*span, kinds, claim.subject, claim.date, topic, marks)


def _kinds(claim: Claim, source: str) -> tuple[str, ...]:
    predicate, topic = claim.verb.replace(" ", "_"), claim.topic
    if not topic:
        return EITHER.get(predicate, (PREDICATE_KINDS.get(predicate, predicate),))
    if (predicate, topic) == ("uses", "language"):
        return ("programming language",)
    slot = BY_ANY_NAME.get(topic)
    if slot and slot.predicate == predicate:
        return (slot.name,)
    if slot:
        return (slot.name, predicate)
    if f"{predicate}#{topic}" in UNSAID and not find_topic(topic, source):
        return (f"{predicate}#{topic}",)
    if predicate == "kin":
        return ("kin",)
    near = {slot.name for name, slot in BY_ANY_NAME.items() if _share_a_stem(name, topic)}
    return (predicate, *sorted(name for name in near if SLOTS[name].predicate == predicate))


def _share_a_stem(first: str, second: str) -> bool:
    return bool({word[:4] for word in first.split()} & {word[:4] for word in second.split()})


def _question(example: Example) -> Message | None:
    asked = []
    for step in re.findall(r"\| (?:~ )?([^|;=@]+)", example.label):
        verb, _, topic = step.strip().partition(" # ")
        kinds = _kinds(Claim("", verb, "", topic, [], ""), example.text + " " + topic)
        if verb in ("colleague", "manager", "boss"):
            kinds = ("employer",) if verb == "colleague" else ("manager",)
        asked.append(kinds[0])
    text = example.text.removeprefix("? ")
    return Message(text, bears_on=tuple(asked), is_question=True) if asked else None
