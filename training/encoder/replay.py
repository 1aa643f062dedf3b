"""Recent values, shown again to the kind head alone, which costs next to nothing.

A batch has about ten values and there are over two hundred kinds, so without this the head would
trail far behind what the layers under it know.
"""

from collections import deque
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from catalogue import KINDS
from encoder.heads import Scores
from encoder.network import Network
from encoder.tokens import Tokens

KEPT, FEWEST, SHOWN, DROPOUT = 9000, 1200, 96, 0.4


class Replay:
    def __init__(self) -> None:
        self.values: deque[tuple[Tensor, Tensor, Tensor]] = deque(maxlen=KEPT)
        self.rng = Random(0)

    def keep(self, scores: Scores, batch: list[Tokens]) -> None:
        for row, tokens in enumerate(batch):
            for value in tokens.message.values:
                if span := tokens.pointers(value)[0]:
                    at = (row, slice(span[0], span[1] + 1))
                    allowed = torch.tensor([kind in value.kinds for kind in KINDS])
                    features, named = scores.features[at].mean(0), scores.named[at].mean(0)
                    self.values.append((features.detach(), named.detach(), allowed))

    def loss(self, network: Network) -> Tensor:
        if len(self.values) < FEWEST:
            return torch.zeros(())
        drawn = self.rng.choices(self.values, k=SHOWN)
        features, named, allowed = (torch.stack(column) for column in zip(*drawn, strict=True))
        logits: Tensor = network.heads.kinds(functional.dropout(features, DROPOUT)) + named
        return -logits.log_softmax(-1).masked_fill(~allowed, -1e4).logsumexp(-1).mean()
