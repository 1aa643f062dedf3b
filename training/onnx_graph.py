"""Builds ONNX graphs that find their public weights, by offset, in the hub's own safetensors."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

OPSET, IR_VERSION = 20, 9
MASKED = -1e4


class Graph:
    """Each method adds to the graph, and returns the name of the value that it made."""

    def __init__(self, safetensors: Path) -> None:
        with safetensors.open("rb") as file:
            (size,) = struct.unpack("<Q", file.read(8))
            self.header: dict[str, Any] = json.loads(file.read(size))
        self.data_start = 8 + size
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: dict[str, TensorProto] = {}

    def input(self, name: str) -> str:
        shape = ["batch", "tokens"]
        self.inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, values: ArrayLike, dtype: type = np.int64) -> str:
        """A tensor that is stored in the graph itself."""
        name = f"c{len(self.tensors)}"
        self.tensors[name] = numpy_helper.from_array(np.asarray(values, dtype), name)
        return name

    def weight(self, name: str) -> str:
        """A tensor that stays in `model.safetensors`."""
        entry = self.header[name]
        if entry["dtype"] != "F32":
            raise ValueError(f"{name} is {entry['dtype']}, not F32")
        start, end = entry["data_offsets"]
        tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=entry["shape"])
        tensor.data_location = TensorProto.EXTERNAL
        place = {"location": "model.safetensors", "offset": self.data_start + start}
        for key, value in (place | {"length": end - start}).items():
            tensor.external_data.add(key=key, value=str(value))
        self.tensors[name] = tensor
        return name

    def linear(self, x: str, name: str) -> str:
        weight, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("Gemm", x, weight, bias, transB=1)

    def normalise(self, x: str, name: str, epsilon: float) -> str:
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", x, scale, bias, epsilon=epsilon)

    def save(self, path: Path) -> None:
        tensors = list(self.tensors.values())
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, self.outputs, tensors)
        opsets = [helper.make_opsetid("", OPSET)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
        path.write_bytes(model.SerializeToString())


def bert(
    graph: Graph,
    prefix: str,
    *,
    layers: int,
    heads: int,
    epsilon: float,
    first_position: int = 0,
    has_types: bool = False,
) -> str:
    """The states of BERT's or RoBERTa's tokens, as [batch, tokens, width]."""
    op, constant = graph.op, graph.constant
    ids, mask = graph.input("input_ids"), graph.input("attention_mask")
    width = graph.header[f"{prefix}embeddings.word_embeddings.weight"]["shape"][1]

    def look_up(table: str, indices: str) -> str:
        return op("Gather", graph.weight(f"{prefix}embeddings.{table}_embeddings.weight"), indices)

    def shape(*last: int) -> str:
        return op("Concat", op("Shape", ids), constant(last), axis=0)

    count = op("Gather", op("Shape", ids), constant(1))
    positions = op("Add", op("Range", constant(0), count, constant(1)), constant(first_position))
    types = graph.input("token_type_ids") if has_types else constant(0)
    x = op("Add", look_up("word", ids), look_up("position", positions))
    x = op("Add", x, look_up("token_type", types))
    flat, by_head = constant([-1, width]), shape(heads, width // heads)
    x = graph.normalise(op("Reshape", x, flat), f"{prefix}embeddings.LayerNorm", epsilon)

    is_padding = op("Cast", op("Equal", mask, constant(0)), to=TensorProto.FLOAT)
    penalty = op("Unsqueeze", op("Mul", is_padding, constant(MASKED, np.float32)), constant([1, 2]))
    scale = constant((width // heads) ** -0.5, np.float32)

    def attend(x: str, name: str) -> str:
        def project(part: str, order: list[int]) -> str:
            projected = graph.linear(x, f"{name}.{part}")
            return op("Transpose", op("Reshape", projected, by_head), perm=order)

        scores = op("MatMul", project("query", [0, 2, 1, 3]), project("key", [0, 2, 3, 1]))
        shares = op("Softmax", op("Add", op("Mul", scores, scale), penalty))
        mixed = op("MatMul", shares, project("value", [0, 2, 1, 3]))
        return op("Reshape", op("Transpose", mixed, perm=[0, 2, 1, 3]), flat)

    def add(x: str, update: str, name: str) -> str:
        total = op("Add", x, graph.linear(update, f"{name}.dense"))
        return graph.normalise(total, f"{name}.LayerNorm", epsilon)

    for index in range(layers):
        layer = f"{prefix}encoder.layer.{index}"
        x = add(x, attend(x, f"{layer}.attention.self"), f"{layer}.attention.output")
        x = add(x, op("Gelu", graph.linear(x, f"{layer}.intermediate.dense")), f"{layer}.output")
    return op("Reshape", x, shape(width))
