"""Reads the adapter back out of a graph that `export` wrote."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor


def weights_in(file: Path) -> dict[str, Tensor]:
    """A state dict for Network, from a checkpoint or from a graph."""
    if file.suffix != ".onnx":
        checkpoint: dict[str, Tensor] = torch.load(file)
        return checkpoint
    tensors = onnx.load(file, load_external_data=False).graph.initializer
    return {
        name.removeprefix("network."): torch.tensor(numpy_helper.to_array(tensor)).float()
        for tensor in tensors
        if (name := tensor.name.removesuffix("/half")).startswith("network.")
        and not name.endswith("name_ids")
    }
