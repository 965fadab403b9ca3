"""A model as an ONNX file: from camera frames to steering, retina and readout included.

It needs the `onnx` extra.
"""

from os import PathLike
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper

from alvinn.files import whole_file
from alvinn.interop.onnx_graph import Graph, Value
from alvinn.interop.onnx_retinas import RETINAS, range_cells
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn_sim.range_finder import ANGLES

OPSET, IR_VERSION = 13, 7  # old enough for the runtimes found on small computers


def export_onnx(model: Model, path: str | PathLike[str], overwrite: bool = False) -> None:
    with whole_file(Path(path), overwrite) as scratch:
        scratch.write_bytes(to_onnx(model).SerializeToString())


def to_onnx(model: Model) -> onnx.ModelProto:
    """From `frame`, and `scan` if it has a range retina, to each group's value, and `outputs`."""
    graph, (width, height), tensor = Graph(), model.frame_size, helper.make_tensor_value_info
    inputs = [tensor("frame", TensorProto.UINT8, ["batch", height, width, 3])]
    picture = Value(graph, "frame").op("Cast", to=TensorProto.FLOAT).transposed(0, 3, 1, 2)
    a = RETINAS[model.retina.kind](model.retina, picture, (height, width))
    a = a.transposed(0, 2, 3, 1).op("Flatten")
    if model.range_retina:
        inputs.append(tensor("scan", TensorProto.FLOAT, ["batch", len(ANGLES)]))
        ranges = range_cells(model.range_retina, Value(graph, "scan"))
        a = a.op("Concat", ranges.op("Flatten"), axis=1)
    for Theta in model.Thetas:
        a = a.op("Gemm", Theta[:, 1:], Theta[:, 0], transB=1).op("Sigmoid")

    first, groups = 0, {}
    for name, code in model.codes.items():
        groups[name] = a.cut(1, first, first := first + code.units)
        _readout(code, groups[name]).op("Reshape", [-1]).output_as(name)
    groups["steering"].output_as("outputs")
    outputs = [tensor(name, TensorProto.FLOAT, ["batch"]) for name in model.codes]
    outputs.insert(1, tensor("outputs", TensorProto.FLOAT, ["batch", model.code.units]))
    exported = helper.make_model(
        helper.make_graph(graph.nodes, "alvinn", inputs, outputs, graph.constants),
        producer_name="alvinn",
        doc_string="From RGB camera frames to steering: -1 is hard left, and 1 is hard right.",
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    )
    onnx.checker.check_model(exported, full_check=True)
    return exported


def _readout(code: OutputCode, outputs: Value) -> Value:
    """`OutputCode.decode`."""
    if code.units == 1:
        return outputs * float(code.high - code.low) + float(code.low)
    if code.readout == "peak":
        peak = outputs.op("ArgMax", axis=1).op("Cast", to=TensorProto.FLOAT)
        distance = (peak - np.arange(code.units, dtype=float)[np.newaxis]).op("Abs")
        outputs = outputs * (distance * -1.0 + (code.reach + 1.0)).clip(0, 1)
    return (outputs @ code.values[:, np.newaxis]) / outputs.sum(1).clip(1e-12, code.units)
