"""Tokenises examples and packs them side by side into rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor

from generative.grammar import Example

ROWS = 3
WIDTH = 128
LOOKAHEAD = 48
UNLABELLED = -1

# Each input token with the token to predict after it.
Pairs = list[tuple[int, int]]


@dataclass(frozen=True)
class Batch:
    """Leaves out the opening <|im_start|>, which the model holds as key 0 of every row."""

    tokens: Tensor
    targets: Tensor
    positions: Tensor
    mask: Tensor
    examples: int
    length: int


def encode(example: Example, tokenizer: Tokenizer) -> Pairs:
    space = "" if example.is_question else " "
    prompt = tokenizer.encode(f"{space}{example.source}<|im_end|>").ids
    reply = tokenizer.encode(f'" {example.label}"<|im_end|>').ids
    return list(zip(prompt + reply[:-1], [UNLABELLED] * (len(prompt) - 1) + reply, strict=True))


def batches(examples: list[Example], tokenizer: Tokenizer) -> Iterator[Batch]:
    """Repeats the examples for ever."""
    encoded = [encode(example, tokenizer) for example in examples]
    queue: list[Pairs] = []
    while True:
        if len(queue) < LOOKAHEAD:
            queue += encoded
        width = max(WIDTH, *map(len, queue[:ROWS]))
        yield _batch([_take_row(queue, width) for _ in range(ROWS)], width)


def _take_row(queue: list[Pairs], room: int) -> list[Pairs]:
    row = []
    for pairs in queue[:LOOKAHEAD]:
        if len(pairs) <= room:
            queue.remove(pairs)
            row.append(pairs)
            room -= len(pairs)
    return row


def _batch(rows: list[list[Pairs]], width: int) -> Batch:
    cells = []
    for row in rows:
        filled = [
            (token, target, position, owner)
            for owner, pairs in enumerate(row)
            for position, (token, target) in enumerate(pairs, 1)
        ]
        cells.append(filled + [(0, UNLABELLED, 1, -1)] * (width - len(filled)))
    tokens, targets, positions, owners = torch.tensor(cells).unbind(-1)
    visible = (owners[:, :, None] == owners[:, None, :]).tril()
    visible = torch.nn.functional.pad(visible, (1, 0), value=True)
    mask = torch.where(visible, 0.0, -torch.inf)[:, None]
    length = int((owners >= 0).sum())
    return Batch(tokens.flatten(), targets.flatten(), positions, mask, sum(map(len, rows)), length)
