"""Writes the reader as an ONNX graph that holds only the adapter and points into the hub's file."""

import json
import struct
from pathlib import Path

import numpy
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from catalogue import KINDS
from encoder.network import Network
from encoder.roberta import FIRST_POSITION, HEADS, MAPS, WIDTH, Layer, download

BASE = "model.safetensors"
INPUTS = ["input_ids", "attention_mask"]
OUTPUTS = ["inside", "kinds", "marks", "pointers", "bearing"]


class Graph(nn.Module):
    """Network, in plain operations that use each of the hub's tensors as it is stored."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        for name, weight in network.roberta.weights.items():
            self.register_buffer(name.replace(".", "/"), weight)

    def base(self, name: str) -> Tensor:
        return self.get_buffer(name.replace(".", "/"))

    def normalise(self, x: Tensor, name: str) -> Tensor:
        weight, bias = self.base(f"{name}.LayerNorm.weight"), self.base(f"{name}.LayerNorm.bias")
        return functional.layer_norm(x, (WIDTH,), weight, bias)

    def linear(self, x: Tensor, layer: Layer, role: str) -> Tensor:
        names = [f"{layer.name}.{part}" for part in MAPS[role]]
        parts = [
            functional.linear(x, self.base(f"{n}.weight"), self.base(f"{n}.bias")) for n in names
        ]
        y, adapter = torch.cat(parts, 1) if len(parts) > 1 else parts[0], layer.maps[role]
        return y + x @ adapter.down @ adapter.up if adapter.is_adapted else y

    def forward(self, ids: Tensor, attention: Tensor) -> tuple[Tensor, ...]:
        table = self.base("roberta.embeddings.word_embeddings.weight")
        positions = self.base("roberta.embeddings.position_embeddings.weight")
        words, (rows, length) = table[ids], ids.shape
        x = words + positions[torch.arange(length) + FIRST_POSITION]
        x = x + self.base("roberta.embeddings.token_type_embeddings.weight")
        x = self.normalise(x, "roberta.embeddings").reshape(-1, WIDTH)
        ignored, size = (1 - attention[:, None, None].float()) * -1e4, WIDTH // HEADS
        for layer in self.network.roberta.layers:
            assert isinstance(layer, Layer)
            heads = self.linear(x, layer, "attend").view(rows, length, 3, HEADS, size)
            query, key, value = heads.permute(2, 0, 3, 1, 4).unbind()
            mixed = (query @ key.transpose(2, 3) / size**0.5 + ignored).softmax(-1) @ value
            x = x + self.linear(mixed.transpose(1, 2).reshape(-1, WIDTH), layer, "merge")
            x = self.normalise(x, f"{layer.name}.attention.output")
            x = x + self.linear(functional.gelu(self.linear(x, layer, "widen")), layer, "narrow")
            x = self.normalise(x, f"{layer.name}.output")
        tops = self.network.heads
        scores = tops(x.view(rows, length, WIDTH), words, tops.names(table), attention > 0)
        inside, kinds, marks, pointers, bearing, *_ = scores
        return inside.sigmoid(), kinds.exp(), marks.sigmoid(), pointers.exp(), bearing.exp()


def export(network: Network, calibration: list[float], folder: Path) -> None:
    file, sample = folder / "reader.onnx", torch.full((2, 9), 100)
    torch.onnx.export(
        Graph(network).eval(), (sample, torch.ones_like(sample)), file, dynamo=False,
        input_names=INPUTS, output_names=OUTPUTS, opset_version=17, do_constant_folding=False,
        dynamic_axes={name: {0: "batch", 1: "tokens"} for name in INPUTS},
    )  # fmt: skip
    model = onnx.load(file)
    _shrink(model.graph)
    file.write_bytes(model.SerializeToString())
    fitted = {"kinds": KINDS, "calibration": [round(weight, 4) for weight in calibration]}
    file.with_suffix(".json").write_text(json.dumps(fitted, indent=2) + "\n")


def _shrink(graph: onnx.GraphProto) -> None:
    """The hub's tensors become offsets into its file, and the adapter's become 16-bit floats."""
    with download(BASE).open("rb") as base:
        (size,) = struct.unpack("<Q", base.read(8))
        header = json.loads(base.read(size))
    for node in graph.node:
        node.ClearField("doc_string")
        node.ClearField("metadata_props")
    for tensor in graph.initializer:
        if entry := header.get(tensor.name.replace("/", ".")):
            start, end = entry["data_offsets"]
            onnx.external_data_helper.set_external_data(tensor, BASE, 8 + size + start, end - start)
            tensor.ClearField("raw_data")
        elif tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.dims) == 2:
            name, halved = tensor.name, numpy_helper.to_array(tensor).astype(numpy.float16)
            tensor.CopyFrom(numpy_helper.from_array(halved, f"{name}/half"))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)
