"""SmolLM2-360M with frozen weights and LoRA adapters on its upper layers."""

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from generative.batches import UNLABELLED, Batch
from generative.frozen import Frozen, Int8Product

BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
LAYERS, HEADS, KV_HEADS, HEAD_SIZE = 32, 15, 5, 64
ROPE_THETA = 100_000
START_TOKEN = 1
FIRST_ADAPTED = 8
RANK, ALPHA = 16, 32
SHORTLIST = 1536


def _normalise(x: Tensor) -> Tensor:
    mean_square = torch.linalg.vector_norm(x, dim=-1, keepdim=True).square() / x.shape[-1]
    return x * torch.rsqrt(mean_square + 1e-5)


def _gate(x: Tensor) -> Tensor:
    gate, up = x.chunk(2, -1)
    return functional.silu(gate) * up


class Projection(nn.Module):
    """Base matrices that share an input, fused, with one adapter across them."""

    def __init__(self, parts: list[Tensor], gain: Tensor | None, adapted: bool) -> None:
        super().__init__()
        weight = torch.cat(parts).float()
        outputs, inputs = weight.shape
        self.sizes = [len(part) for part in parts]
        # The gain of the norm before it is folded into the weights, to save a pass over the input.
        self.gain = torch.ones(inputs) if gain is None else gain.float()
        self.frozen = Frozen(weight * self.gain)
        self.start_direction = torch.zeros(inputs)
        self.adapted = adapted
        if adapted:
            self.a = nn.Parameter((torch.rand(RANK, inputs) * 2 - 1) / inputs**0.5)
            self.b = nn.Parameter(torch.zeros(outputs, RANK))

    def start(self, x: Tensor) -> Tensor:
        self.start_direction = functional.normalize(x[0] * self.gain, dim=0)
        return self.frozen(x)

    def lora_a(self) -> Tensor:
        """Blind to the start token, whose keys and values therefore stay those of the base."""
        return self.a - torch.outer(self.a @ self.start_direction, self.start_direction)

    def forward(self, x: Tensor) -> Tensor:
        y = self.frozen(x)
        if self.adapted:
            y.addmm_(x @ (self.lora_a() * self.gain).T, self.b.T, alpha=ALPHA / RANK)
        return y


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], index: int) -> None:
        super().__init__()

        def projection(names: list[str], norm: str = "") -> Projection:
            prefix = f"model.layers.{index}"
            parts = [weights[f"{prefix}.{name}_proj.weight"] for name in names]
            gain = weights[f"{prefix}.{norm}_layernorm.weight"] if norm else None
            return Projection(parts, gain, index >= FIRST_ADAPTED)

        self.qkv = projection(["self_attn.q", "self_attn.k", "self_attn.v"], "input")
        self.out = projection(["self_attn.o"])
        self.gate_up = projection(["mlp.gate", "mlp.up"], "post_attention")
        self.down = projection(["mlp.down"])

    def start(self, x: Tensor) -> Tensor:
        """Run the start token once and exactly: its huge activations do not fit int8."""
        _, key, value = self.qkv.start(_normalise(x)).split_with_sizes(self.qkv.sizes, -1)
        self.start_key = key.view(1, KV_HEADS, 1, HEAD_SIZE)
        self.start_value = value.view(1, KV_HEADS, 1, HEAD_SIZE)
        attended = self.start_value.repeat_interleave(HEADS // KV_HEADS, 1)
        x = x + self.out.start(attended.view(1, -1))
        return x + self.down.start(_gate(self.gate_up.start(_normalise(x))))

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor, mask: Tensor) -> Tensor:
        rows = len(mask)
        heads = self.qkv(_normalise(x)).view(rows, -1, HEADS + 2 * KV_HEADS, HEAD_SIZE)
        turning, value = heads.split_with_sizes([HEADS + KV_HEADS, KV_HEADS], 2)
        turned = torch.addcmul(turning * cos, turning.roll(HEAD_SIZE // 2, -1), sin)
        query, key = turned.transpose(1, 2).split_with_sizes([HEADS, KV_HEADS], 1)
        key = torch.cat([self.start_key.expand(rows, -1, -1, -1), key], 2)
        value = torch.cat([self.start_value.expand(rows, -1, -1, -1), value.transpose(1, 2)], 2)
        attended = functional.scaled_dot_product_attention(query, key, value, mask, enable_gqa=True)
        x = x + self.out(attended.transpose(1, 2).reshape(x.shape))
        change = self.down(_gate(self.gate_up(_normalise(x))))
        return torch.add(x, change)


class Reader(nn.Module):
    def __init__(self, weights_file: str) -> None:
        super().__init__()
        weights = load_file(weights_file)
        self.embedding = weights["model.embed_tokens.weight"].float()
        self.head = self.embedding * weights["model.norm.weight"].float()
        self.rough_head: Int8Product | None = None
        self.layers = [Layer(weights, index) for index in range(LAYERS)]
        x = self.embedding[[START_TOKEN]]
        for index, layer in enumerate(self.layers):
            self.add_module(f"layer{index}", layer)
            x = layer.start(x)

    def quantise(self, batch: Batch) -> None:
        """Switch the frozen weights to int8, calibrated on one exact pass over the batch."""
        torch.autograd.backward(self.loss(batch))
        self.zero_grad()
        self.rough_head = Int8Product(self.head, self.hidden(batch).detach())
        for module in self.modules():
            if isinstance(module, Projection):
                module.frozen.quantise()

    def hidden(self, batch: Batch) -> Tensor:
        """The final states at the labelled positions."""
        speeds = ROPE_THETA ** -(torch.arange(0, HEAD_SIZE, 2) / HEAD_SIZE)
        angles = batch.positions[..., None, None] * speeds
        cos = torch.cat([angles.cos(), angles.cos()], -1)
        sin = torch.cat([-angles.sin(), angles.sin()], -1)
        x = self.embedding[batch.tokens]
        for layer in self.layers:
            x = layer(x, cos, sin, batch.mask)
        return _normalise(x[batch.targets != UNLABELLED])

    def loss(self, batch: Batch) -> Tensor:
        hidden, targets = self.hidden(batch), batch.targets[batch.targets != UNLABELLED]
        if self.rough_head is None:
            return functional.cross_entropy(hidden @ self.head.T, targets)
        # A rough pass over the vocabulary finds the few tokens that need exact logits.
        rough = self.rough_head(hidden.detach())
        rivals = rough.sub_(rough.amax(1, keepdim=True)).amax(0).topk(SHORTLIST).indices
        shortlist, places = torch.unique(torch.cat([targets, rivals]), return_inverse=True)
        return functional.cross_entropy(hidden @ self.head[shortlist].T, places[: len(targets)])
