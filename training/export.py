"""Writes the adapter as a GGUF file for Ollama's ADAPTER instruction."""

from pathlib import Path

import gguf
from torch import Tensor

from model import ALPHA, FIRST_ADAPTED, HEAD_SIZE, RANK, Reader


def write_gguf(reader: Reader, path: Path) -> None:
    partial = path.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    writer.add_type("adapter")
    writer.add_string("adapter.type", "lora")
    writer.add_float32("adapter.lora.alpha", ALPHA)
    for index, layer in enumerate(reader.layers[FIRST_ADAPTED:], FIRST_ADAPTED):
        for projection, names in (
            (layer.qkv, ["attn_q", "attn_k", "attn_v"]),
            (layer.out, ["attn_output"]),
            (layer.gate_up, ["ffn_gate", "ffn_up"]),
            (layer.down, ["ffn_down"]),
        ):
            for name, part in zip(
                names, projection.b.split_with_sizes(projection.sizes), strict=True
            ):
                b = _interleave(part) if name in ("attn_q", "attn_k") else part
                for side, weight in (("a", projection.lora_a()), ("b", b)):
                    tensor = weight.detach().half().numpy()
                    writer.add_tensor(f"blk.{index}.{name}.weight.lora_{side}", tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(path)


def _interleave(b: Tensor) -> Tensor:
    """llama.cpp rotates neighbouring channels of a head; the base's layout pairs its halves."""
    return b.view(-1, 2, HEAD_SIZE // 2, RANK).transpose(1, 2).reshape(-1, RANK)
