"""The reader as a whole, and its loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from catalogue import KINDS
from encoder.heads import Heads, Scores
from encoder.roberta import Roberta
from encoder.tokens import PAD, Tokens
from labels import MARKS

INDEX = {kind: index for index, kind in enumerate(KINDS)}
UNKNOWN = -100


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.roberta = Roberta()
        self.heads = Heads(self.roberta.words)
        self.names = self.heads.names(self.roberta.words)

    def forward(self, batch: list[Tokens]) -> Scores:
        ids = pad(batch)
        states = self.roberta(ids, ids != PAD)
        scores: Scores = self.heads(states, self.roberta.words[ids], self.names, ids != PAD)
        return scores


def pad(batch: list[Tokens]) -> Tensor:
    rows = [torch.tensor(tokens.ids) for tokens in batch]
    return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD)


def batches(examples: list[Tokens], size: int) -> list[list[Tokens]]:
    """Of like lengths, with at most `size` tokens each."""
    made: list[list[Tokens]] = [[]]
    for tokens in sorted(examples, key=lambda tokens: len(tokens.ids)):
        if made[-1] and (len(made[-1]) + 1) * len(tokens.ids) > size:
            made.append([])
        made[-1].append(tokens)
    return made


def losses(scores: Scores, batch: list[Tokens]) -> dict[str, Tensor]:
    """One for each row. Each token of a value is taught all of it; they share one weight."""
    inside, weight = torch.zeros(scores.inside.shape), torch.zeros(scores.inside.shape)
    share, is_text = torch.zeros_like(inside), torch.zeros_like(inside, dtype=torch.bool)
    allowed = torch.zeros(scores.kinds.shape, dtype=torch.bool)
    marks, is_marked = torch.zeros(scores.marks.shape), torch.zeros(scores.marks.shape)
    pointers = torch.full(scores.pointers.shape[:3], UNKNOWN)
    bears, is_borne = torch.zeros(len(batch), len(KINDS)), torch.ones(len(batch), len(KINDS))
    for row, tokens in enumerate(batch):
        message = tokens.message
        is_text[row, tokens.first : len(tokens.ids) - 1] = True
        weight[row] = is_text[row] * (0.5 if message.unlabelled else 1.0)
        bears[row, [INDEX[kind] for kind in message.bears_on]] = 1
        for value in message.values:
            spans = tokens.pointers(value)
            kinds = [INDEX[kind] for kind in value.kinds]
            bears[row, kinds] = 1
            if not spans[0]:
                continue
            at, length = (row, slice(spans[0][0], spans[0][1] + 1)), spans[0][1] + 1 - spans[0][0]
            inside[at], share[at], weight[at] = 1, 1 / length, min(1.0, 4 / length)
            allowed[row, at[1], kinds] = True
            marks[at] = torch.tensor([float(mark in value.marks) for mark in MARKS])
            is_marked[at] = torch.tensor([mark not in message.unlabelled for mark in MARKS])
            pointers[at] = torch.tensor([i for span in spans for i in span or (UNKNOWN, UNKNOWN)])
        if "bears_on" in message.unlabelled:
            is_borne[row] = 0

    entropy = functional.binary_cross_entropy_with_logits
    within = share > 0
    kind = -scores.kinds[within].masked_fill(~allowed[within], -1e4).logsumexp(-1)
    pointed = functional.nll_loss(
        scores.pointers[within].transpose(1, 2), pointers[within], reduction="none"
    )
    marked = entropy(scores.marks[within], marks[within], is_marked[within], reduction="none")
    bearing = scores.bearing.masked_fill(~is_text, -1e4)[..., None] + scores.kinds
    by_row = functional.one_hot(within.nonzero()[:, 0], len(batch)) * share[within][:, None]
    return {
        "inside": 0.7 * entropy(scores.inside, inside, weight, reduction="none").sum(1),
        "kind": kind @ by_row,
        "pointers": 0.6 * pointed.sum(1) @ by_row,
        "marks": marked.sum(1) @ by_row,
        "bears": 0.4 * entropy(bearing.logsumexp(1), bears, is_borne, reduction="none").sum(1),
    }
