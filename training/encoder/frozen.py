"""A frozen linear map whose forward and input-gradient products can run in int8."""

from typing import Any

import torch
from torch import Tensor


class Int8Product:
    """x @ weight.T, with the outlier channels of x partly moved into the weight (SmoothQuant)."""

    def __init__(self, weight: Tensor, peaks: Tensor) -> None:
        peaks = peaks.clamp_min(peaks.median()).clamp_min(1e-20)
        self.smoothing = weight.abs().amax(0).clamp_min(1e-5) ** 0.3 / peaks**0.7
        rows = weight.contiguous() / self.smoothing
        scales, zeros = rows.abs().amax(1).double() / 127, torch.zeros(len(rows), dtype=torch.long)
        quantised = torch.quantize_per_channel(rows, scales, zeros, 0, torch.qint8)
        self.packed = torch.ops.quantized.linear_prepack(quantised, None)

    def __call__(self, x: Tensor) -> Tensor:
        x = x * self.smoothing
        scale = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True)).clamp_min(1e-20)
        # Seven bits for x, because AVX2 adds pairs of products in 16 bits.
        y: Tensor = torch.ops.quantized.linear_dynamic(x.mul_(1 / scale), self.packed, True)
        return y.mul_(scale)


class Frozen:
    """Exact until `quantise`, which calibrates on the last input and gradient that it saw."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        self.weights, self.bias = {"forward": weight, "backward": weight.T}, bias
        self.peaks: dict[str, Tensor] = {}
        self.products: dict[str, Int8Product] = {}

    def multiply(self, direction: str, x: Tensor) -> Tensor:
        if direction in self.products:
            return self.products[direction](x)
        self.peaks[direction] = x.abs().amax(0)
        return x @ self.weights[direction].T

    def quantise(self) -> None:
        self.products = {way: Int8Product(self.weights[way], p) for way, p in self.peaks.items()}


class Adapted(torch.autograd.Function):
    """The frozen map plus x @ down @ up, written out so that each sum is made in place."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, down: Tensor, up: Tensor, frozen: Frozen) -> Tensor:
        narrow = x @ down
        ctx.frozen = frozen
        ctx.save_for_backward(x, down, up, narrow)
        return frozen.multiply("forward", x).add_(frozen.bias).addmm_(narrow, up)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, Tensor, Tensor, None]:
        x, down, up, narrow = ctx.saved_tensors
        wide = gradients[0]
        inner, of_x = wide @ up.T, None
        if ctx.needs_input_grad[0]:
            of_x = ctx.frozen.multiply("backward", wide).addmm_(inner, down.T)
        return of_x, (inner.T @ x).T, narrow.T @ wide, None
