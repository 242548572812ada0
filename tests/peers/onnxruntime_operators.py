"""The operators of examples/onnxruntime against NumPy in f64, with their shapes and errors."""

import math
import unittest
from collections.abc import Callable
from typing import Any

import numpy as np
from onnxruntime_support import assert_close, build, normal, session_options, simdact_session

GELU = 'Activation<function="gelu_erf">'
Shape = tuple[int, ...]


def gelu(x: Any, bias: Any = 0) -> Any:
    return (x + bias) * (1 + np.vectorize(math.erf, "d")((x + bias) / math.sqrt(2))) / 2


def softmax(x: Any, axis: int = -1) -> Any:
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def normalized(x: Any, axes: Shape) -> Any:
    return (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + 0.25)


def layer_norm(x: Any, weight: Any, bias: Any, residual: Any = 0) -> Any:
    return normalized(x + residual, (-1,)) * weight + bias


def snake(x: Any, frequency: Any, scale: Any) -> Any:
    return x + scale * np.sin(frequency * x) ** 2


def instance_norm(x: Any, weight: Any, bias: Any, frequency: Any = 0, scale: Any = 0) -> Any:
    return snake(normalized(x, tuple(range(2, x.ndim))) * weight + bias, frequency, scale)


def run(operator: str, inputs: list[Any], outputs: str = "y", **options: Any) -> Any:
    names = [f"x{i}" for i in range(len(inputs))]
    typed = [", ".join(f"float[] {name}" for name in side) for side in (names, outputs)]
    body = f"{', '.join(outputs)} = simdact.{operator}({', '.join(names)})"
    session = simdact_session(
        build("({}) => ({})".format(*typed), body), session_options(**options)
    )
    return session.run(None, dict(zip(names, inputs)))


class Results(unittest.TestCase):
    def check(
        self, operator: str, reference: Callable[..., Any], *cases: list[Shape], outputs: str = "y"
    ) -> None:
        for shapes in cases:
            with self.subTest(operator, shapes=shapes):
                inputs = [normal(*shape) for shape in shapes]
                wanted = reference(*(array.astype(np.float64) for array in inputs))
                got = run(operator, inputs, outputs)
                assert_close(got, wanted if len(outputs) > 1 else [wanted])
                np.testing.assert_array_equal(got, run(operator, inputs, outputs, threads=1))

    def test_activation(self) -> None:
        self.check(GELU, gelu, [(3, 71, 401)], [()], [(0, 4)], [(3, 71, 401), (401,)])
        self.check(GELU, gelu, [(2, 40000), (40000,)], [(5, 3), (1,)], [(5, 1), (1, 1, 3)])
        swish = 'Activation<function="swish", alpha=0.5>'
        self.check(swish, lambda x: x / (1 + np.exp(-x / 2)), [(100,)])

    def test_softmax(self) -> None:
        self.check("Softmax<axis=-1>", softmax, [(3, 71, 401)], [(2, 40000)], [(1,)], [(0, 4)])
        self.check("Softmax<axis=1>", lambda x: softmax(x, 1), [(9, 71, 101)], [(2, 3, 0)])
        self.check("Softmax<axis=-3>", lambda x: softmax(x, 0), [(4, 5, 6)])

    def test_masked_softmax_with_every_broadcast(self) -> None:
        full = (3, 5, 71, 83)
        masks = [tuple(n if keep >> i & 1 else 1 for i, n in enumerate(full)) for keep in range(16)]
        cases = [[full, mask] for mask in [*masks, (71, 83), (83,), ()]]
        cases += [[(3, 1, 1, 83), full], [(3, 1, 7, 1), (5, 1, 9)], [(0, 4), (4,)]]
        self.check("MaskedSoftmax", lambda x, mask: softmax(x + mask), *cases)

    def test_rows_that_are_wholly_masked(self) -> None:
        lowest = np.finfo(np.float32).min
        mask = np.array([[0, -np.inf], [lowest, lowest], [-np.inf, -np.inf]], np.float32)
        got = run("MaskedSoftmax", [normal(3, 2), mask])
        assert_close(got, [np.array([[1, 0], [0.5, 0.5], [0, 0]])])

    def test_layer_norm(self) -> None:
        x, row = (3, 71, 401), (401,)
        with_residual: list[list[Shape]] = [
            [x, row, row, x],
            [x, row, (1,), (1, 71, 401)],
            [(71, 1), row, row, x],
        ]
        self.check("LayerNorm<epsilon=0.25>", layer_norm, [x, row, row], *with_residual)
        self.check(
            "LayerNormAndSum<epsilon=0.25>",
            lambda *inputs: [layer_norm(*inputs), inputs[0] + inputs[3]],
            *with_residual,
            outputs="ys",
        )

    def test_instance_norm_and_snake(self) -> None:
        x, each, shared = (3, 71, 401), (3, 71, 1), (1, 71, 1)
        self.check(
            "InstanceNorm<epsilon=0.25>",
            instance_norm,
            [x, each, shared],
            [x, each, each, shared, (71, 1)],
            [(2, 3, 4, 5), (3, 1, 1), (1,)],
        )
        self.check("Snake", snake, [x, shared, each], [(1, 2, 40000), (), (2, 1)])
        self.check("Snake", snake, [(1, 3, 5), (2, 3, 1), (1,)], [(1, 3, 0), (3, 1), (3, 1)])

    def test_the_fast_tier(self) -> None:
        x = normal(1000)
        exact, fast = (run(GELU, [x], entries={"simdact.fast": tier})[0] for tier in "01")
        np.testing.assert_array_equal(exact, run(GELU, [x])[0])
        np.testing.assert_allclose(fast, gelu(x.astype(np.float64)), rtol=1e-6, atol=1e-6)
        self.assertTrue((fast != exact).any())


class Errors(unittest.TestCase):
    def test_bad_shapes_and_attributes(self) -> None:
        cases: list[tuple[str, list[Shape], str]] = [
            (GELU, [(2, 3), (2,)], "do not broadcast"),
            (GELU, [(2, 3), (2, 3)], "must be constant"),
            ("Activation", [(2,)], "function"),
            ('Activation<function="gulp">', [(2,)], "name"),
            ('Activation<function="swish", alpha=2000.0>', [(2,)], "parameter"),
            ("Softmax<axis=2>", [(2, 3)], "out of range"),
            ("LayerNorm<epsilon=-1.0>", [(2, 3), (3,), (3,)], "epsilon"),
            ("Snake", [(3,), (1,), (1,)], "channels"),
            ("Snake", [(1, 2, 3), (3,), (1,)], "must be constant"),
            ("InstanceNorm<epsilon=1.0>", [(1, 2, 3), (1,), (1,), (1,)], "scale"),
        ]
        for operator, shapes, message in cases:
            with self.subTest(operator), self.assertRaisesRegex(Exception, message):
                run(operator, [normal(*shape) for shape in shapes])

    def test_a_bad_session_entry(self) -> None:
        with self.assertRaisesRegex(Exception, "simdact.fast must be 0 or 1"):
            run(GELU, [normal(2)], entries={"simdact.fast": "yes"})


class InferredShapes(unittest.TestCase):
    def test_outputs_have_the_broadcast_shape(self) -> None:
        for call, shape in [
            (f"{GELU}(x)", ["n", 1, 5]),
            (f"{GELU}(x, row)", ["n", 1, 5]),
            ("Softmax<axis=-1>(x)", ["n", 1, 5]),
            ("MaskedSoftmax(x, wide)", [2, "n", "m", 5]),
            ("LayerNorm<epsilon=1.0>(x, row, row)", ["n", 1, 5]),
            ("LayerNormAndSum<epsilon=1.0>(x, row, row, wide)", [2, "n", "m", 5]),
            ("InstanceNorm<epsilon=1.0>(x, one, one)", ["n", 1, 5]),
            ("Snake(x, one, one)", ["n", 1, 5]),
        ]:
            with self.subTest(call):
                names = ["y", "s"] if "Sum" in call else ["y"]
                outputs = ", ".join(f"float[] {name}" for name in names)
                model = build(
                    f"(float[n, 1, 5] x, float[2, 1, m, 1] wide) => ({outputs})",
                    f"{', '.join(names)} = simdact.{call}",
                    row=normal(5),
                    one=normal(1),
                )
                for output in simdact_session(model).get_outputs():
                    self.assertEqual(output.shape, shape)

    def test_the_engine_is_not_told_what_is_unknown(self) -> None:
        """It folds a Shape node into a constant if it believes that it has the lengths."""
        for declared in "[?, 3]", "[?, ?]", "[]":
            with self.subTest(declared):
                model = build(
                    f"(float{declared} x) => (int64[] s)", f"y = simdact.{GELU}(x) s = Shape(y)"
                )
                shape = simdact_session(model).run(None, {"x": normal(2, 3)})[0]
                self.assertEqual(list(shape), [2, 3])


if __name__ == "__main__":
    unittest.main()
