"""The adapter as a GGUF file, which Ollama's ADAPTER instruction takes."""

from collections.abc import Iterator
from pathlib import Path

import gguf
import torch
from torch import Tensor

from generative.model import ALPHA, FIRST_ADAPTED, HEAD_SIZE, Projection, Reader


def write_gguf(reader: Reader, path: Path) -> None:
    partial = path.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    writer.add_type("adapter")
    writer.add_string("adapter.type", "lora")
    writer.add_float32("adapter.lora.alpha", ALPHA)
    for name, projection, rows in _matrices(reader):
        for side, weight in (("a", projection.lora_a()), ("b", projection.b[rows])):
            writer.add_tensor(f"{name}.weight.lora_{side}", weight.detach().half().numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(path)


def read_gguf(reader: Reader, path: Path) -> None:
    stored = {each.name: torch.tensor(each.data).float() for each in gguf.GGUFReader(path).tensors}
    for name, projection, rows in _matrices(reader):
        projection.a.data.copy_(stored[f"{name}.weight.lora_a"])
        projection.b.data[rows] = stored[f"{name}.weight.lora_b"]


def _matrices(reader: Reader) -> Iterator[tuple[str, Projection, Tensor]]:
    """Each adapted matrix's name in the file, and its rows of the fused projection in order."""
    for index, layer in enumerate(reader.layers[FIRST_ADAPTED:], FIRST_ADAPTED):
        for projection, names in (
            (layer.qkv, ["attn_q", "attn_k", "attn_v"]),
            (layer.out, ["attn_output"]),
            (layer.gate_up, ["ffn_gate", "ffn_up"]),
            (layer.down, ["ffn_down"]),
        ):
            parts = torch.arange(len(projection.b)).split_with_sizes(projection.sizes)
            for name, rows in zip(names, parts, strict=True):
                ordered = _interleave(rows) if name in ("attn_q", "attn_k") else rows
                yield f"blk.{index}.{name}", projection, ordered


def _interleave(rows: Tensor) -> Tensor:
    """llama.cpp rotates neighbouring channels of a head; the base's layout pairs its halves."""
    return rows.view(-1, 2, HEAD_SIZE // 2).transpose(1, 2).flatten()
