"""Writes the graphs of the embedder and the reranker to encoders/."""

from pathlib import Path

from huggingface_hub import hf_hub_download
from onnx import TensorProto

from onnx_graph import Graph, bert

ENCODERS = Path(__file__).parent.parent / "encoders"


def graph_over(repository: str) -> Graph:
    return Graph(Path(hf_hub_download(repository, "model.safetensors")))


def embedder() -> Graph:
    """Gives the sum of the tokens' states, so that the parts of a long text can be added up."""
    graph = graph_over("intfloat/e5-small-v2")
    states = bert(graph, "", layers=12, heads=12, epsilon=1e-12)
    mask = graph.op("Cast", "attention_mask", to=TensorProto.FLOAT)
    kept = graph.op("Mul", states, graph.op("Unsqueeze", mask, graph.constant([2])))
    graph.output("sum", graph.op("ReduceSum", kept, graph.constant([1]), keepdims=0))
    return graph


def reranker() -> Graph:
    graph = graph_over("cross-encoder/ms-marco-MiniLM-L6-v2")
    states = bert(graph, "bert.", layers=6, heads=12, epsilon=1e-12, has_types=True)
    first = graph.op("Gather", states, graph.constant(0), axis=1)
    pooled = graph.op("Tanh", graph.linear(first, "bert.pooler.dense"))
    graph.output("score", graph.linear(pooled, "classifier"))
    return graph


if __name__ == "__main__":
    embedder().save(ENCODERS / "embedder.onnx")
    reranker().save(ENCODERS / "reranker.onnx")
