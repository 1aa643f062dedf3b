"""From the scores to values. src/reader/encoder/decode.ts does the same in the product."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from catalogue import COPY_TOPIC, KINDS, stored_as
from encoder.heads import Scores
from encoder.tokens import NOWHERE, Tokens
from labels import MARKS, SCOPE, SPEAKER, Span

LEAST_INSIDE, LONGEST_PHRASE, PHRASES_POOLED = 0.1, 12, 6
FIRST_PERSON = re.compile(r"\b(i|im|ive|me|my|mine|we|us|our|ours)\b", re.IGNORECASE)
UNSTATED = re.compile(r"|they|them|their|(the )?(customer|client|account|company)")
EVIDENCE = ("inside", "span", "kind", "who", "topic", "stance")
ALIKE = torch.tensor([[stored_as(a) == stored_as(b) for b in KINDS] for a in KINDS]).float()


@dataclass(frozen=True)
class Found:
    span: Span
    kind: str
    who: Span
    when: Span
    topic: Span
    marks: frozenset[str]
    evidence: tuple[float, ...]
    """The probability of each part in EVIDENCE."""


def decode(scores: Scores, row: int, tokens: Tokens) -> list[Found]:
    length = len(tokens.ids)
    inside, pointers = scores.inside[row].sigmoid(), scores.pointers[row, :, :, :length].exp()
    votes: dict[Span, float] = {}
    for at in range(tokens.first, length - 1):
        if inside[at] >= LEAST_INSIDE:
            start = tokens.first + int(pointers[at, 0, tokens.first : at + 1].argmax())
            end = at + int(pointers[at, 1, at : length - 1].argmax())
            each = inside * pointers[:, 0, start] * pointers[:, 1, end]
            votes[start, end] = float(each[start : end + 1].mean())
    found: list[Found] = []
    for start, end in sorted(votes, key=lambda span: -votes[span]):
        if any(start <= other.span[1] and other.span[0] <= end for other in found):
            continue
        within = slice(start, end + 1)
        kinds = scores.kinds[row, within].exp().mean(0)
        kind = int((ALIKE @ kinds + kinds / 1000).argmax())
        marks = scores.marks[row, within].sigmoid().mean(0)
        ends = pointers[within].mean(0)
        who, of_who = _phrase(ends[2], ends[3], lambda span: subject_of(span, tokens))
        when, _ = _phrase(ends[4], ends[5], tokens.text_of)
        topic, of_topic = _phrase(ends[6], ends[7], lambda span: tokens.text_of(span).lower())
        of_topic = of_topic if KINDS[kind] in COPY_TOPIC else 1.0
        stance = torch.maximum(marks[:2], 1 - marks[:2]).prod()
        span = ends[0, start] * ends[1, end]
        parts = (inside[within].mean(), span, ALIKE[kind] @ kinds, of_who, of_topic, stance)
        marked = frozenset(mark for mark, p in zip(MARKS, marks, strict=True) if p > 0.5)
        evidence = tuple(float(part) for part in parts)
        found.append(Found((start, end), KINDS[kind], who, when, topic, marked, evidence))
    return found


def bearing(scores: Scores, row: int, tokens: Tokens) -> dict[str, float]:
    text = slice(tokens.first, len(tokens.ids) - 1)
    odds = (scores.bearing[row, text, None] + scores.kinds[row, text]).logsumexp(0)
    return dict(zip(KINDS, odds.sigmoid().tolist(), strict=True))


def subject_of(span: Span, tokens: Tokens) -> str:
    """The same for all the ways to point at one subject. With no "I" in a text, it has none."""
    words = tokens.text_of(span).lower()
    if span == NOWHERE or FIRST_PERSON.fullmatch(words):
        return SPEAKER if FIRST_PERSON.search(tokens.message.text) else SCOPE
    return SCOPE if UNSTATED.fullmatch(words) else words


def _phrase(starts: Tensor, ends: Tensor, meaning: Callable[[Span], str]) -> tuple[Span, float]:
    """The first token and the last stand for answers that are not in the text, so stand alone."""
    joint = (starts[:, None] * ends).triu().tril(LONGEST_PHRASE)
    joint[0, 1:] = joint[:-1, -1] = 0
    likeliest = joint.flatten().topk(PHRASES_POOLED).indices.tolist()
    spans = [divmod(int(at), len(ends)) for at in likeliest]
    pooled: dict[str, list[Span]] = {}
    for span in spans:
        pooled.setdefault(meaning(span), []).append(span)

    def chance(same: list[Span]) -> float:
        """A start in one mention can go with an end in another."""
        firsts, lasts = ({span[side] for span in same if joint[span] > 0} for side in (0, 1))
        return float(starts[list(firsts)].sum() * ends[list(lasts)].sum())

    best = max(pooled.values(), key=chance)
    return best[0], chance(best)
