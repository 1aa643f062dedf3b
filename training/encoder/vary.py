"""Variations of a message that keep its labels true."""

import re
from collections import defaultdict
from dataclasses import replace
from random import Random

from catalogue import SLOTS
from labels import Message, Value

PRONOUN = re.compile(r"\b(he|him|his|she|her|they|them|their|it|its|that|there)\b", re.IGNORECASE)
FIRST_PERSON = re.compile(r"\b(I|my|me|we|our)\b", re.IGNORECASE)
REACHES_ON = re.compile(r'["“:]|\b(if|imagine|suppose|pretend|story|novel|role|say)\b', re.I)


class Variations:
    def __init__(self, messages: list[Message]) -> None:
        self.names: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for message in messages:
            for value in message.values:
                if _is_a_name(value, message):
                    self.names[value.kinds].append(message.text[value.start : value.end])
        whole = [m for m in messages if not (m.unlabelled or m.is_question or m.before)]
        self.asides = [m.text for m in whole if len(m.text) < 90 and not REACHES_ON.search(m.text)]
        self.fillers = sorted(
            {m.text for m in whole if not m.values and not m.bears_on}.intersection(self.asides)
        )

    def __call__(self, message: Message, rng: Random) -> Message:
        for index in range(len(message.values)):
            if rng.random() < 0.3:
                message = self._rename(message, index, rng)
        if self.fillers and _stands_alone(message):
            # In use a message comes among others, which seldom matter.
            if rng.random() < 0.1:
                message = replace(message, before=rng.choice(self.asides))
            if rng.random() < 0.08 and message.text[-1] in ".?!":
                at = rng.choice((0, len(message.text)))
                filler = rng.choice(self.fillers)
                ended = filler if filler[-1] in ".?!" else f"{filler}."
                message = _splice(message, at, at, f" {filler}" if at else f"{ended} ")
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
