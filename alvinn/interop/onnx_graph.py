"""Just enough to write an ONNX graph as ordinary arithmetic. It needs the `onnx` extra."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from onnx import NodeProto, TensorProto, helper, numpy_helper


@dataclass
class Graph:
    nodes: list[NodeProto] = field(default_factory=list)
    constants: list[TensorProto] = field(default_factory=list)

    def constant(self, value: ArrayLike) -> "Value":
        """Whole numbers become int64, as shapes and axes must be, and the rest float32."""
        array, name = np.asarray(value), f"constant_{len(self.constants)}"
        array = array.astype(np.int64 if array.dtype.kind == "i" else np.float32)
        self.constants.append(numpy_helper.from_array(array, name))
        return Value(self, name)


@dataclass(frozen=True)
class Value:
    """A tensor that the graph will compute. Each operation on it adds a node."""

    graph: Graph
    name: str

    def op(self, kind: str, *others: "Value | ArrayLike", **attributes: Any) -> "Value":
        graph = self.graph
        names = [(x if isinstance(x, Value) else graph.constant(x)).name for x in (self, *others)]
        name = f"{kind}_{len(graph.nodes)}"
        graph.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return Value(graph, name)

    def output_as(self, name: str) -> None:
        self.graph.nodes.append(helper.make_node("Identity", [self.name], [name]))

    def cut(self, axis: int, start: int, stop: int) -> "Value":
        """start:stop along one axis."""
        return self.op("Slice", [start], [stop], [axis])

    def transposed(self, *order: int) -> "Value":
        return self.op("Transpose", perm=order)

    def shaped(self, *shape: int) -> "Value":
        """Each example of the batch in this shape."""
        return self.op("Reshape", [-1, *shape])

    def clip(self, low: float, high: float) -> "Value":
        return self.op("Clip", float(low), float(high))

    def mean(self, *axes: int) -> "Value":
        return self.op("ReduceMean", axes=axes)

    def sum(self, axis: int) -> "Value":
        return self.op("ReduceSum", [axis])

    def __add__(self, other: "Value | ArrayLike") -> "Value":
        return self.op("Add", other)

    def __sub__(self, other: "Value | ArrayLike") -> "Value":
        return self.op("Sub", other)

    def __mul__(self, other: "Value | ArrayLike") -> "Value":
        return self.op("Mul", other)

    def __truediv__(self, other: "Value | ArrayLike") -> "Value":
        return self.op("Div", other)

    def __matmul__(self, other: "Value | ArrayLike") -> "Value":
        return self.op("MatMul", other)
