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
from alvinn.interop.onnx_retinas import camera_inputs, road_inputs
from alvinn.pilot.camera_retina import CameraRetina
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.road_retina import RoadRetina

OPSET, IR_VERSION = 13, 7  # old enough for the runtimes found on small computers


def export_onnx(model: Model, path: str | PathLike[str], overwrite: bool = False) -> None:
    with whole_file(Path(path), overwrite) as scratch:
        scratch.write_bytes(to_onnx(model).SerializeToString())


def to_onnx(model: Model) -> onnx.ModelProto:
    """From `frame` (n x rows x columns x RGB, uint8) to `steering` (n) and `outputs` (n x K)."""
    graph, (width, height), retina = Graph(), model.frame_size, model.retina
    picture = Value(graph, "frame").op("Cast", to=TensorProto.FLOAT)
    picture = picture.op("Transpose", perm=(0, 3, 1, 2))
    if isinstance(retina, CameraRetina):
        a = camera_inputs(retina, picture, (height, width))
    else:
        assert isinstance(retina, RoadRetina)
        a = road_inputs(retina, picture, (height, width))
    for Theta in model.Thetas:
        a = (a @ Theta[:, 1:].T + Theta[:, 0]).op("Sigmoid")
    _readout(model.code, a).op("Squeeze", [1]).output_as("steering")
    a.output_as("outputs")

    tensor = helper.make_tensor_value_info
    inputs = [tensor("frame", TensorProto.UINT8, ["batch", height, width, 3])]
    outputs = [
        tensor("steering", TensorProto.FLOAT, ["batch"]),
        tensor("outputs", TensorProto.FLOAT, ["batch", model.code.units]),
    ]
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
        peak = outputs.op("ArgMax", axis=1)
        on_hill = (peak - np.arange(code.units)).op("Abs").op("LessOrEqual", code.reach)
        outputs = outputs * on_hill.op("Cast", to=TensorProto.FLOAT)
    return (outputs @ code.values[:, np.newaxis]) / outputs.sum(1).op("Max", 1e-12)
