"""Frozen linear maps whose forward and input-gradient products run in int8."""

from typing import Any

import torch
from torch import Tensor


def _quantise_rows(x: Tensor) -> tuple[Tensor, Tensor]:
    """Overwrites x."""
    scale = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True)).clamp_min(1e-20) / 127
    return x.mul_(1 / scale).round_().to(torch.int8), scale


class Int8Product:
    """x @ weight.T, with the outlier channels of x partly moved into the weight (SmoothQuant)."""

    def __init__(self, weight: Tensor, sample: Tensor) -> None:
        peaks = sample.abs().amax(0)
        peaks = peaks.clamp_min(peaks.median()).clamp_min(1e-20)
        self.smoothing = (weight.abs().amax(0).clamp_min(1e-5) / peaks).sqrt()
        rows, scale = _quantise_rows(weight.contiguous() / self.smoothing)
        self.weight, self.scale = rows.T.contiguous(), scale.T

    def __call__(self, x: Tensor) -> Tensor:
        rows, scale = _quantise_rows(x * self.smoothing)
        return torch._int_mm(rows, self.weight).float().mul_(scale).mul_(self.scale)


class Frozen:
    """Exact until `quantise`, which calibrates on the last input and gradient that it saw."""

    def __init__(self, weight: Tensor) -> None:
        self.weights = {"forward": weight, "backward": weight.T}
        self.samples: dict[str, Tensor] = {}
        self.products: dict[str, Int8Product] = {}

    def __call__(self, x: Tensor) -> Tensor:
        y: Tensor = _Apply.apply(x, self)
        return y

    def multiply(self, direction: str, x: Tensor) -> Tensor:
        if direction in self.products:
            return self.products[direction](x)
        self.samples[direction] = x.detach().abs().amax(0, keepdim=True)
        return x @ self.weights[direction].T

    def quantise(self) -> None:
        for direction, sample in self.samples.items():
            self.products[direction] = Int8Product(self.weights.pop(direction), sample)


class _Apply(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, frozen: Frozen) -> Tensor:
        ctx.frozen = frozen
        return frozen.multiply("forward", x)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return ctx.frozen.multiply("backward", gradients[0]), None
