"""Variations of an example that keep its label true."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

from generative.grammar import BARE_PRONOUNS, PRONOUN, Example, LineError, claims, parse
from generative.patterns import Pools

FIRST_PERSON = re.compile(r"(I|My|We|Our)\b")
GENDERED = re.compile(r"\b(he|him|his|she|her)\b", re.IGNORECASE)
REACHES_ON = re.compile(r'"|\b(if|imagine|suppose|pretend|wish|dream\w*|story|novel|say)\b', re.I)
JOINTS = (", and", ", and", " and", ";", ", but", " -", ", plus", ", oh and", ", while", ", also")
SPEAKER = re.compile(r"((?:^(?:[a-z]+ )?|[;|=] ))i(?= [|;#!@]|$)")


def rename(example: Example, people: list[str], rng: Random) -> Example:
    """Swap people's names, so that the model learns to copy them."""
    # A new name could change whom "he" or "she" points to.
    if example.is_question or not people or GENDERED.search(example.source):
        return example
    names = set()
    for claim in claims(example.label):
        names |= {claim.subject, claim.object}.intersection(people)
        if claim.verb in ("kin", "reports to"):
            names |= {claim.subject, claim.object}
        elif claim.verb in ("works at", "has role"):
            names.add(claim.subject)
    line = f"{example.source} => {example.label}"
    for name in sorted(names):
        other = rng.choice(people)
        if re.fullmatch(r"[A-Z][a-z]+", name) and other not in line:
            line = re.sub(rf"\b{name}\b", other, line)
    with suppress(LineError):
        return parse(line)
    return example


def conjoin(first: Example, second: Example, rng: Random) -> Example:
    """Run two short statements together, so that the model reads on past the first."""
    if not (_stands_alone(first) and _stands_alone(second)):
        return first
    is_name = second.text.split()[0].removesuffix("'s") in second.label
    start = second.text[0] if is_name or re.match(r"I\b", second.text) else second.text[0].lower()
    labels = [example.label for example in (first, second) if example.label != "none"]
    text = f"{first.text[:-1]}{rng.choice(JOINTS)} {start}{second.text[1:]}"
    with suppress(LineError):
        return parse(f"{text} => {' ; '.join(labels) or 'none'}")
    return first


def _stands_alone(example: Example) -> bool:
    """Another clause beside it would not change what it means."""
    return (
        not example.previous
        and not example.is_question
        and len(example.text) < 70
        and example.text.endswith(".")
        and example.text[-4:] not in example.label
        and not PRONOUN.search(example.text)
        and not REACHES_ON.search(example.text)
        and "-" not in {claim.subject for claim in claims(example.label)}
        and "! maybe" not in example.label
    )


def ramble(example: Example, pools: Pools, rng: Random) -> Example:
    """Bury a first-person sentence in the talk that surrounds it in a chat."""
    text = example.text
    if example.is_question or not FIRST_PERSON.match(text) or rng.random() > 0.4:
        return example
    if text.endswith(".") and len(text) < 90 and rng.random() < 0.5:
        tail = rng.choice(pools["tail"])[0]
        text = text[:-1] + (tail if tail.startswith(",") else f" {tail}")
    start = text[0] if re.match(r"I\b", text) else text[0].lower()
    return replace(example, text=f"{rng.choice(pools['lead-in'])[0]} {start}{text[1:]}")


def roughen(example: Example, rng: Random) -> Example:
    """Write the example as people type."""
    if rng.random() < 0.08:
        example = _slip(example, rng)
    if rng.random() < 0.15 and example.text[-1] in ".?" and example.text[-4:] not in example.label:
        keeps_meaning = example.is_question or example.text.endswith(".")
        example = replace(example, text=example.text[:-1]) if keeps_meaning else example
    if rng.random() < 0.12:
        label = SPEAKER.sub(r"\1I", example.label.lower())
        example = Example(example.text.lower(), label, example.previous.lower())
    return example


def add_context(example: Example, sentences: list[str], rng: Random) -> Example:
    """In use, any listed pronoun brings the previous sentence along, relevant or not."""
    if example.previous or example.is_question or not PRONOUN.search(example.text):
        return example
    names = {name for claim in claims(example.label) for name in (claim.subject, claim.object)}
    if names & BARE_PRONOUNS or "-" in names or not sentences or rng.random() < 0.5:
        return example
    return replace(example, previous=rng.choice(sentences))


def _slip(example: Example, rng: Random) -> Example:
    words = [
        word
        for word in re.finditer(r"\b[a-z]{5,}\b", example.text)
        if word[0] not in example.label.lower() and not PRONOUN.fullmatch(word[0])
    ]
    if not words:
        return example
    word, text = rng.choice(words), example.text
    at = rng.randrange(word.start() + 1, word.end() - 1)
    first, second = text[at], text[at + 1]
    slip = rng.choice((second + first, second, first + first + second))
    return replace(example, text=text[:at] + slip + text[at + 2 :])
