"""Writes a copy of an ONNX model that uses simdact's operators, and prints what it replaced."""

import argparse
import sys
import tempfile
from pathlib import Path

import onnx_ir as ir
from google.protobuf.message import DecodeError
from rewriter import rewrite
from values import all_nodes


class BadInput(Exception):
    pass


def data_files(model: ir.Model, source: Path) -> set[Path]:
    """The files beside the model that hold its weights."""
    for node in all_nodes(model):
        if any(isinstance(each.value, ir.ExternalTensor) for each in node.attributes.values()):
            raise BadInput(f"{source} keeps an attribute in another file, which is unsupported")
    files = set()
    for graph in model.graphs():
        for value in graph.initializers.values():
            tensor = value.const_value
            if isinstance(tensor, ir.ExternalTensor):
                location = Path(tensor.location)
                if location.is_absolute() or ".." in location.parts:
                    raise BadInput(f"{source} has weights outside its directory, in {location}")
                file = source.parent / location
                if not file.is_file() or file.stat().st_size < (tensor.offset or 0) + tensor.nbytes:
                    raise BadInput(f"{source} needs {file}, which is missing or too short")
                files.add(file.resolve())
    return files


def load(source: Path) -> ir.Model:
    try:
        model = ir.load(source, format="protobuf")
    except (DecodeError, ir.serde.SerdeError) as error:
        raise BadInput(f"{source} is not a valid ONNX model") from error
    if not model.graph.outputs or "" not in model.opset_imports:
        raise BadInput(f"{source} is not a valid ONNX model: it lacks outputs or an opset")
    for value in (value for node in all_nodes(model) for value in node.inputs if value is not None):
        if not (value.producer() or value.is_graph_input() or value.is_initializer()):
            raise BadInput(f"{source} is not a valid ONNX model: nothing defines {value.name}")
    return model


def rewrite_file(source: Path, target: Path) -> str:
    """Returns the report. Weights that were in files of their own go to TARGET.data."""
    if target.is_dir() or not target.parent.is_dir():
        raise BadInput(f"{target} must name a file in a directory that exists")
    model = load(source)
    weights = data_files(model, source)
    data = target.with_name(target.name + ".data")
    written = [data, target] if weights else [target]
    for file in written:
        if file.resolve() in {source.resolve(), *weights}:
            raise BadInput(f"{file} is a part of the original model, so choose another name")
    report = rewrite(model)
    # The files get their names only once they are complete.
    with tempfile.TemporaryDirectory(dir=target.parent) as directory:
        draft = Path(directory, target.name)
        ir.save(model, draft, format="protobuf", external_data=data.name if weights else None)
        for file in written:
            draft.with_name(file.name).replace(file)
    return str(report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the model, which is left as it is")
    parser.add_argument("target", type=Path, help="where to write the copy")
    arguments = parser.parse_args()
    try:
        print(rewrite_file(arguments.source, arguments.target))
    except (BadInput, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
