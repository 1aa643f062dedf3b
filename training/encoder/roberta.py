"""The lower layers of roberta-base, frozen, with a LoRA adapter on the upper ones of them."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from encoder.frozen import Adapted, Frozen

REPOSITORY, REVISION = "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
LAYERS, UNADAPTED, RANK = 10, 4, 24
WIDTH, HEADS = 768, 12
FIRST_POSITION = 2
MAPS = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "merge": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}

Weights = dict[str, Tensor]


def download(file: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, file))


def _normalise(x: Tensor, weights: Weights, name: str) -> Tensor:
    return functional.layer_norm(x, (WIDTH,), weights[f"{name}.weight"], weights[f"{name}.bias"])


class Linear(nn.Module):
    def __init__(self, weights: Weights, names: list[str], is_adapted: bool) -> None:
        super().__init__()
        weight = torch.cat([weights[f"{name}.weight"] for name in names])
        self.frozen = Frozen(weight, torch.cat([weights[f"{name}.bias"] for name in names]))
        self.is_adapted = is_adapted
        if is_adapted:
            outputs, inputs = weight.shape
            self.down = nn.Parameter(torch.randn(inputs, RANK) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(RANK, outputs))

    def forward(self, x: Tensor) -> Tensor:
        if not self.is_adapted:
            return self.frozen.multiply("forward", x).add_(self.frozen.bias)
        y: Tensor = Adapted.apply(x, self.down, self.up, self.frozen)
        return y


class Layer(nn.Module):
    def __init__(self, weights: Weights, index: int) -> None:
        super().__init__()
        self.weights, self.name = weights, f"roberta.encoder.layer.{index}"
        self.maps = nn.ModuleDict({
            role: Linear(weights, [f"{self.name}.{part}" for part in parts], index >= UNADAPTED)
            for role, parts in MAPS.items()
        })  # fmt: skip

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        heads = self.maps["attend"](x).view(*mask.shape, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*heads, attn_mask=mask[:, None, None])
        x = x + self.maps["merge"](mixed.transpose(1, 2).reshape(-1, WIDTH))
        x = _normalise(x, self.weights, f"{self.name}.attention.output.LayerNorm")
        x = x + self.maps["narrow"](functional.gelu(self.maps["widen"](x)))
        return _normalise(x, self.weights, f"{self.name}.output.LayerNorm")


class Roberta(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weights = load_file(download("model.safetensors"))
        self.words = self.weights["roberta.embeddings.word_embeddings.weight"]
        self.layers = nn.ModuleList(Layer(self.weights, index) for index in range(LAYERS))

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        positions = self.weights["roberta.embeddings.position_embeddings.weight"][FIRST_POSITION:]
        x = self.words[ids] + positions[: ids.shape[1]]
        x = x + self.weights["roberta.embeddings.token_type_embeddings.weight"]
        x = _normalise(x, self.weights, "roberta.embeddings.LayerNorm").flatten(0, 1)
        for layer in self.layers:
            x = layer(x, mask)
        return x.view(*ids.shape, WIDTH)

    def quantise(self) -> None:
        for module in self.modules():
            if isinstance(module, Linear):
                module.frozen.quantise()
