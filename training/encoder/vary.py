"""Variations of a message that keep its labels true."""

import re
from collections import defaultdict
from dataclasses import replace
from random import Random

from catalogue import SLOTS
from labels import Message, Value

PRONOUN = re.compile(r"\b(he|him|his|she|her|they|them|their|it|its|that|there)\b", re.IGNORECASE)
FIRST_PERSON = re.compile(r"\b(I|my|me|we|our)\b", re.IGNORECASE)
REACHES_ON = re.compile(
    r'["“:]|\b(if|imagine|suppose|pretend|story|novel|role|say|fictional|invented|assume|sample|example|game)\b',
    re.I,
)


class Variations:
    def __init__(self, messages: list[Message]) -> None:
        self.names: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for message in messages:
            for value in message.values:
                if _is_a_name(value, message):
                    self.names[value.kinds].append(message.text[value.start : value.end])
        whole = [m for m in messages if not (m.unlabelled or m.is_question or m.before)]
        self.asides = [m.text for m in whole if len(m.text) < 90 and not REACHES_ON.search(m.text)]

    def __call__(self, message: Message, rng: Random) -> Message:
        for index in range(len(message.values)):
            if rng.random() < 0.3:
                message = self._rename(message, index, rng)
        # In use a message comes after another, which seldom matters.
        if self.asides and _stands_alone(message) and rng.random() < 0.14:
            message = replace(message, before=rng.choice(self.asides))
        if rng.random() < 0.06 and len(message.text.lower()) == len(message.text):
            message = replace(message, text=message.text.lower(), before=message.before.lower())
        if rng.random() < 0.1 and all(value.end < len(message.text) for value in message.values):
            message = replace(message, text=message.text.removesuffix("."))
        return message

    def _rename(self, message: Message, index: int, rng: Random) -> Message:
        value = message.values[index]
        old = message.text[value.start : value.end]
        if not _is_a_name(value, message) or f"{message.before} {message.text}".count(old) > 1:
            return message
        new = rng.choice(self.names[value.kinds] or [old])
        message = _splice(message, value.start, value.end, new)
        values = (replace(v, who=v.who.replace(old, new)) for v in message.values)
        return replace(message, values=tuple(values))


def join_some(messages: list[Message], rng: Random) -> list[Message]:
    """Runs pairs together, so that a date or a kin word is not taken from another sentence."""
    joined: list[Message] = []
    for second in rng.sample(messages, len(messages)):
        if not (joined and _can_follow(joined[-1], second) and rng.random() < 0.5):
            joined.append(second)
            continue
        first = joined.pop()
        both = _splice(second, 0, 0, f"{first.text} ")
        joined.append(
            replace(
                first,
                text=both.text,
                values=first.values + both.values,
                bears_on=first.bears_on + second.bears_on,
                unlabelled=first.unlabelled | second.unlabelled,
                keys=first.keys + second.keys,
            )
        )
    return joined


def _can_follow(first: Message, second: Message) -> bool:
    is_closed = first.text[-1] in ".?!" and not REACHES_ON.search(first.text)
    has_subjects = all(value.who != "-" for value in second.values)
    is_short = len(first.text) + len(second.text) < 220
    return (
        is_closed and has_subjects and is_short and not first.is_question and _stands_alone(second)
    )


def _is_a_name(value: Value, message: Message) -> bool:
    """A proper name, which another of its kind can replace with no harm to the grammar."""
    words = message.text[value.start : value.end].split()
    is_closed = len(value.kinds) == 1 and value.kinds[0] in (*SLOTS, "kin", "friend_of")
    is_proper = value.start > 0 and words[0][0].isupper() and not words[-1][0].islower()
    return is_closed and is_proper and words != ["I"] and "novalue" not in value.marks


def _stands_alone(message: Message) -> bool:
    """Another sentence before it would not change what it means."""
    is_about_speaker = FIRST_PERSON.search(message.text) and all(
        value.who not in ("-", "they") and not PRONOUN.fullmatch(value.who)
        for value in message.values
    )
    is_plain = is_about_speaker or not PRONOUN.search(message.text)
    return bool(is_plain) and not message.before and not message.is_question


def _splice(message: Message, start: int, end: int, text: str) -> Message:
    shift = len(text) - (end - start)
    values = tuple(
        replace(v, start=v.start + shift * (v.start >= end), end=v.end + shift * (v.end > start))
        for v in message.values
    )
    return replace(message, text=message.text[:start] + text + message.text[end:], values=values)
