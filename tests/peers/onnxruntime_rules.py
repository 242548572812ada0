"""Each pattern of the rewriter and its near misses. The stock engine gives the expected results."""

import itertools
import math
import re
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx_ir as ir
from onnxruntime_support import (
    assert_close,
    build,
    normal,
    session_options,
    simdact_session,
    stock_session,
)
from rewriter import rewrite

CONSTANTS = {
    "half": 0.5,
    "one": 1.0,
    "two": 2.0,
    "three": 3.0,
    "root2": math.sqrt(2),
    "root_half": math.sqrt(0.5),
    "cubic": 0.044715,
    "slope": math.sqrt(2 / math.pi),
    "eps": 0.25,
    "w": normal(32),
    "b": normal(32),
    "cw": normal(1, 4, 1),
    "cb": normal(4, 1),
    "alpha": normal(1, 4, 1) / 8 + 1,
    "iw": normal(4),
    "ib": normal(4),
    "last": [-1],
}
X, X_AND_R = "float[2, 4, 32] x", "float[2, 4, 32] x, float[2, 4, 32] r"
ERF = "d = Div(x, root2) t = Erf(d)"
TANH = "p = Pow(x, three) q = Mul(p, cubic) s = Add(x, q) u = Mul(s, slope) t = Tanh(u)"
GATE = " g = Add(t, one) h = Mul(x, g) y = Mul(h, half)"
NORMALIZE = """m = ReduceMean(x, last) d = Sub(x, m) p = Pow(d, two) v = ReduceMean(p, last)
    e = Add(v, eps) s = Sqrt(e) n = Div(d, s)"""
LAYER_NORM = NORMALIZE + " k = Mul(n, w) y = Add(k, b)"
SNAKE = " f = Mul(alpha, x) i = Sin(f) j = Pow(i, two) l = Mul(cw, j) y = Add(x, l)"
QUANTIZED_PRODUCT = """xq, xs, xz = DynamicQuantizeLinear(x) pi = MatMulInteger(xq, wq, xz)
    pf = Cast<to=1>(pi) ps = Mul(xs, cubic) product = Mul(pf, ps) a = Add(product, b) """
WQ = np.arange(1024, dtype=np.uint8).reshape(32, 32) % 7


def model_of(body: str, inputs: str = X, outputs: str = "float[] y", **settings: Any) -> Any:
    used = {name: value for name, value in CONSTANTS.items() if re.search(rf"\b{name}\b", body)}
    return build(f"({inputs}) => ({outputs})", body, **used | settings)


def on(name: str, body: str) -> str:
    """The same nodes with another input than x."""
    return re.sub(r"\bx\b", name, body)


def operand_orders(body: str) -> Iterator[str]:
    """The nodes as given, then with each Add or Mul swapped in turn, and then with all swapped."""
    commutative = re.compile(r"(Add|Mul)\((\w+), (\w+)\)")
    yield body
    for found in commutative.finditer(body):
        yield body.replace(found[0], found.expand(r"\1(\3, \2)"))
    yield commutative.sub(r"\1(\3, \2)", body)


def random_inputs(session: Any) -> dict[str, Any]:
    types = {"tensor(float16)": "e", "tensor(double)": "d", "tensor(bool)": "?"}
    return {
        each.name: normal(*(each.shape or (2, 4, 32))).astype(types.get(each.type, "f"))
        for each in session.get_inputs()
    }


def optimized_operators(model: Any) -> list[str]:
    with tempfile.TemporaryDirectory() as directory:
        options = session_options()
        options.optimized_model_filepath = str(Path(directory, "optimized.onnx"))
        simdact_session(model, options)
        return [node.op_type for node in onnx.load(options.optimized_model_filepath).graph.node]


class RuleTest(unittest.TestCase):
    def check(self, model: Any, *replaced: str, why: str = "", nodes: int | None = None) -> Any:
        """Checks the report, and that the rewritten model gives the same results. Returns it."""
        graph = ir.from_proto(onnx.load_from_string(model.SerializeToString()))
        report = rewrite(graph)
        rewritten = ir.to_proto(graph)
        self.assertCountEqual(report.replaced.elements(), replaced)
        self.assertEqual(report.left_alone.total(), int(bool(why)), report)
        self.assertIn(why, str(report))
        if nodes is not None:
            self.assertEqual(sum(n.op_type != "Constant" for n in rewritten.graph.node), nodes)
        # The reference runs the nodes as written: the engine's fusion misreads epsilon + variance.
        stock = stock_session(model, optimize=not replaced)
        inputs = random_inputs(stock)
        assert_close(simdact_session(rewritten).run(None, inputs), stock.run(None, inputs))
        return rewritten

    def check_spelling(self, body: str, replaced: str, nodes: int = 1, **settings: Any) -> None:
        for ordered in dict.fromkeys(operand_orders(body)):
            with self.subTest(ordered):
                self.check(model_of(ordered, **settings), replaced, nodes=nodes)


class Activations(RuleTest):
    def test_gelu_subgraphs(self) -> None:
        for curve, name in [
            (ERF, "gelu_erf"),
            ("d = Mul(x, root_half) t = Erf(d)", "gelu_erf"),
            (TANH, "gelu_tanh"),
            (TANH.replace("p = Pow(x, three)", "o = Mul(x, x) p = Mul(o, x)"), "gelu_tanh"),
            (
                "o = Mul(x, cubic) p = Mul(o, x) q = Mul(p, x) s = Add(x, q) u = Mul(s, slope)"
                " t = Tanh(u)",
                "gelu_tanh",
            ),
            (
                "o = Mul(x, slope) p = Mul(x, cubic) q = Mul(p, x) s = Add(one, q) u = Mul(o, s)"
                " t = Tanh(u)",
                "gelu_tanh",
            ),
        ]:
            self.check_spelling(curve + GATE, name)
        for (curve, name), gate in itertools.product(
            [(ERF, "gelu_erf"), (TANH, "gelu_tanh")],
            [
                " g = Add(t, one) h = Mul(x, half) y = Mul(h, g)",
                " g = Add(t, one) h = Mul(g, half) y = Mul(x, h)",
                " g = Mul(t, half) h = Add(g, half) y = Mul(x, h)",
                " g = Add(t, one) h = Mul(x, g) y = Div(h, two)",
            ],
        ):
            self.check_spelling(curve + gate, name)

    def test_gelu_operators(self) -> None:
        self.check_spelling("y = Gelu(x)", "gelu_erf")
        self.check_spelling('y = Gelu<approximate="tanh">(x)', "gelu_tanh")
        self.check_spelling("y = com.microsoft.Gelu(x)", "gelu_erf")
        self.check_spelling("y = com.microsoft.BiasGelu(x, b)", "gelu_erf with its bias")
        self.check_spelling("y = com.microsoft.FastGelu(x)", "gelu_tanh")
        self.check_spelling("y = com.microsoft.FastGelu(x, b)", "gelu_tanh with its bias")

    def test_near_misses_of_gelu(self) -> None:
        self.check(model_of(ERF + GATE, root2=1.41))
        self.check(model_of(TANH + GATE, cubic=0.045))
        self.check(model_of(TANH + GATE, three=2.0))
        self.check(model_of(ERF + GATE.replace("Mul(x", "Mul(r"), X_AND_R))
        self.check(model_of(ERF + GATE, outputs="float[] y, float[] t"))
        self.check(model_of(ERF + GATE, half=np.full((1, 1, 1, 1), 0.5, "f")), why="add axes")
        self.check(model_of(ERF + GATE, X + ", float half"), why="override")

    def test_other_types(self) -> None:
        model = model_of("y = com.microsoft.Gelu(x)", "float16[32] x", "float16[] y")
        self.check(model, why="its type is float16")
        self.check(model_of("y = Softmax(x)", "double[32] x", "double[] y"), why="type is double")

    def test_swish(self) -> None:
        scaled = "a = Mul(x, c) s = Sigmoid(a) y = Mul(x, s)"
        self.check_spelling("s = Sigmoid(x) y = Mul(x, s)", "silu")
        self.check_spelling("y = com.microsoft.QuickGelu(x)", "swish")
        self.check_spelling("y = com.microsoft.QuickGelu<alpha=1.0>(x)", "silu")
        for c in 1.702, 2.0**-10, 2.0**10:
            self.check_spelling(scaled, "swish", c=c)
        for c in -1.0, 0.0, 2000.0:
            self.check(model_of(scaled, c=c), why=f"its factor, {c:g},")
            self.check(model_of(f"y = com.microsoft.QuickGelu<alpha={c}>(x)"), why="its factor")
        self.check(model_of(scaled, c=normal(32)))
        self.check(model_of(scaled.replace("x, c", "r, c"), X_AND_R, c=2.0))
        self.check(model_of("s = Sigmoid(r) y = Mul(x, s)", X_AND_R))

    def test_bias(self) -> None:
        biased = "a = Add(x, b) " + on("a", ERF + GATE)
        self.check_spelling(biased, "gelu_erf with its bias")
        self.check(model_of(biased, b=normal(1, 1, 1, 32)), "gelu_erf with its bias")
        self.check(model_of(biased, b=normal(4, 1)), "gelu_erf")
        self.check(model_of(biased, outputs="float[] y, float[] a"), "gelu_erf")
        self.check(model_of("a = Add(x, r) y = Gelu(a)", X_AND_R), "gelu_erf")


class Softmax(RuleTest):
    def test_axes(self) -> None:
        for call in "Softmax(x)", "Softmax<axis=0>(x)", "Softmax<axis=-2>(x)":
            self.check_spelling("y = " + call, "Softmax")

    def test_older_opsets_flatten(self) -> None:
        self.check_spelling("y = Softmax<axis=2>(x)", "Softmax", opset=11)
        self.check(model_of("y = Softmax(x)", opset=11), why="several axes")
        self.check(model_of("y = Softmax<axis=2>(x)", "float[] x", opset=11), why="several axes")

    def test_the_rank_after_a_reshape(self) -> None:
        body = "s = Shape(x) a = Reshape(r, s) y = Softmax<axis=2>(a)"
        self.check(model_of(body, X + ", float[256] r", opset=11), "Softmax")

    def test_mask(self) -> None:
        inputs = X + ", float[2, 1, 32] r"
        self.check_spelling("a = Add(x, r) y = Softmax(a)", "Softmax with its mask", inputs=inputs)
        self.check(model_of("a = Add(x, r) y = Softmax<axis=1>(a)", inputs), "Softmax")


class Norms(RuleTest):
    def test_layer_norm(self) -> None:
        self.check_spelling("y = LayerNormalization(x, w, b)", "LayerNorm")
        self.check_spelling("y = LayerNormalization<axis=2, epsilon=0.5>(x, w)", "LayerNorm")
        self.check_spelling(LAYER_NORM, "LayerNorm")
        self.check_spelling(LAYER_NORM.replace("Pow(d, two)", "Mul(d, d)"), "LayerNorm", last=[2])
        self.check_spelling(NORMALIZE + " y = Mul(n, w)", "LayerNorm")
        self.check_spelling(NORMALIZE.replace(" n =", " y ="), "LayerNorm")
        older = re.sub(r"\((\w), last\)", r"<axes=[-1]>(\1)", LAYER_NORM)
        self.check_spelling(older, "LayerNorm", opset=11)

    def test_near_misses_of_layer_norm(self) -> None:
        rows = {"w": normal(4, 32), "b": normal(4, 32)}
        self.check(model_of("y = LayerNormalization<axis=1>(x, w, b)", **rows), why="several axes")
        self.check(model_of("y = LayerNormalization(x, w, b)", **rows), why="between rows")
        self.check(model_of("y, m = LayerNormalization(x, w)", outputs="float[] y, float[] m"))
        self.check(model_of(LAYER_NORM, **rows), "LayerNorm", nodes=3)
        self.check(model_of(NORMALIZE + " y = Mul(n, n)"), "LayerNorm", nodes=2)
        self.check(model_of(LAYER_NORM, last=[1]), why="its axes")
        self.check(model_of(LAYER_NORM, "float[] x", last=[2]), why="rank is unknown")
        self.check(model_of(LAYER_NORM, eps=-0.01), why="its epsilon")
        self.check(model_of(LAYER_NORM, two=4.0))
        self.check(model_of(LAYER_NORM.replace("(p, last)", "(p, other)"), other=[1]))
        self.check(model_of(LAYER_NORM.replace("Mean", "Mean<keepdims=0>"), "float[32, 32] x"))
        self.check(model_of(LAYER_NORM, outputs="float[] y, float[] m"))

    def test_short_rows(self) -> None:
        skip = "y = com.microsoft.SkipLayerNormalization(x, x, w, b)"
        for body in LAYER_NORM, "y = LayerNormalization(x, w, b)", skip:
            model = model_of(body, "float[2, 4, 31] x", w=normal(31), b=normal(31))
            self.check(model, why="rows of fewer than 32")

    def test_residual(self) -> None:
        fused = "LayerNorm with its residual"
        self.check_spelling("a = Add(x, r) " + on("a", LAYER_NORM), fused, inputs=X_AND_R)
        body = "a = Add(x, r) early = Neg(a) n = LayerNormalization(a, w, b) y = Sub(n, early)"
        self.check(model_of(body, X_AND_R), fused, nodes=3)
        self.check(model_of(body, X_AND_R, "float[] y, float[] a"), fused, nodes=3)
        self.check(model_of(body, X + ", float[4, 32] r"), "LayerNorm")
        cycle = "a = Add(x, r) g = ReduceMax<keepdims=0>(a, rows) y = LayerNormalization(a, g)"
        self.check(model_of(cycle, X_AND_R, rows=[0, 1]), "LayerNorm")

    def test_skip_layer_normalization(self) -> None:
        fused, call = "LayerNorm with its residual", "com.microsoft.SkipLayerNormalization"
        self.check(model_of(f"y = {call}(x, r, w)", X_AND_R), fused, nodes=1)
        self.check(model_of(f"y = {call}<epsilon=0.5>(x, r, w, b, w)", X_AND_R), fused, nodes=2)
        with_sum = model_of(f'y, "", "", s = {call}(x, r, w, b)', X_AND_R, "float[] y, float[] s")
        self.check(with_sum, fused, nodes=1)
        unused_sum = model_of(f'y, "", "", s = {call}(x, r, w, b)', X_AND_R)
        self.check(unused_sum, fused, nodes=1)
        shared_skip = model_of(f'y, "", "", "" = {call}(x, r, w, b)', X + ", float[4, 32] r")
        self.check(shared_skip, "LayerNorm", nodes=2)

    def test_instance_norm(self) -> None:
        affine = NORMALIZE + " k = Mul(n, cw) y = Add(k, cb)"
        self.check_spelling(affine, "instance norm", last=[2])
        image = {"cw": normal(4, 1, 1), "cb": normal(2, 4, 1, 1), "last": [2, 3]}
        self.check(model_of(affine, "float[2, 4, 3, 5] x", **image), "instance norm", nodes=1)
        self.check(model_of("y = InstanceNormalization(x, iw, ib)"), why="as fast")
        body = "n = InstanceNormalization<epsilon=0.5>(x, iw, ib) k = Mul(n, cw) y = Add(k, cb)"
        self.check(model_of(body), "instance norm")
        self.check(model_of(body, cw=normal(32)), why="as fast")


class Snake(RuleTest):
    def test_spellings(self) -> None:
        self.check_spelling(SNAKE, "Snake")
        self.check_spelling(SNAKE.replace("Pow(i, two)", "Mul(i, i)"), "Snake")
        self.check_spelling(SNAKE.replace("Mul(cw, j)", "Div(j, alpha)"), "Snake", nodes=2)

    def test_with_its_norm(self) -> None:
        fused, affine = "Snake with its instance norm", " k = Mul(n, cw) a = Add(k, cb)"
        decomposed = NORMALIZE + affine + on("a", SNAKE)
        self.check_spelling(decomposed, fused)
        self.check(
            model_of("n = InstanceNormalization(x, iw, ib)" + affine + on("a", SNAKE)), fused
        )
        self.check(model_of("a = InstanceNormalization(x, iw, ib)" + on("a", SNAKE)), fused)
        self.check(model_of(decomposed, outputs="float[] y, float[] a"), "instance norm", "Snake")

    def test_the_rank_after_a_convolution(self) -> None:
        body = "a = Conv(x, kernel)" + on("a", SNAKE)
        self.check(model_of(body, "float[] x", kernel=normal(4, 4, 3)), "Snake")

    def test_near_misses(self) -> None:
        self.check(model_of(SNAKE, alpha=normal(32)), why="one for each channel")
        self.check(model_of(SNAKE, "float[] x"), why="one for each channel")
        self.check(model_of(SNAKE, two=4.0))
        self.check(model_of(SNAKE.replace("Sin", "Cos")))
        self.check(model_of(SNAKE.replace("Add(x", "Add(r"), X_AND_R))


class TheEngine(RuleTest):
    def test_a_quantized_product_keeps_its_bias(self) -> None:
        for call, name in ("Gelu(a)", "gelu_erf"), ("Softmax(a)", "Softmax"):
            model = model_of(f"{QUANTIZED_PRODUCT} y = {call}", wq=WQ)
            rewritten = self.check(model, name, why="quantised matrix product")
            operators = optimized_operators(rewritten)
            self.assertEqual((operators[0], len(operators)), ("DynamicQuantizeMatMul", 2))

    def test_constants_are_still_folded(self) -> None:
        model = model_of("a = Neg(w) s = Softmax(a) y = Mul(x, s)")
        self.assertEqual(optimized_operators(self.check(model, why="from constants")), ["Mul"])

    def test_a_quantized_softmax_stays(self) -> None:
        body = """q = QuantizeLinear(x, half, zero) d = DequantizeLinear(q, half, zero)
            s = Softmax(d) p = QuantizeLinear(s, step, zero) y = DequantizeLinear(p, step, zero)"""
        rewritten = self.check(model_of(body, zero=np.uint8(0), step=2.0**-8), why="quantised")
        self.assertIn("QLinearSoftmax", optimized_operators(rewritten))

    def test_fusions_stay_on_unless_the_caller_says(self) -> None:
        body = "g = Gemm(x, weights) t = Tanh(g) y = Gelu(t)"
        model = model_of(body, "float[4, 32] x", weights=normal(32, 32))
        rewritten = self.check(model, "gelu_erf")
        self.assertEqual(optimized_operators(rewritten), ["FusedGemm", "Activation"])
        inputs = {"x": normal(4, 32)}
        for disabled in "", "ConstantFolding", "GemmActivationFusion":
            options = session_options(
                entries={"optimization.disable_specified_optimizers": disabled}
            )
            results = simdact_session(rewritten, options).run(None, inputs)
            assert_close(results, stock_session(model).run(None, inputs))

    def test_the_shapes_of_a_rewritten_model_are_inferred(self) -> None:
        rewritten = self.check(model_of("a = Gelu(x) y = Softmax(a)"), "gelu_erf", "Softmax")
        self.assertEqual(list(rewritten.graph.value_info), [])
        self.assertEqual(simdact_session(rewritten).get_outputs()[0].shape, [2, 4, 32])


class Structure(RuleTest):
    def test_branches(self) -> None:
        body = """y = If<
            then_branch = yes () => (float[2, 4, 32] a) { a = LayerNormalization(x, w) },
            else_branch = no () => (float[2, 4, 32] c) { c = Gelu(x) }>(flag)
            z = LayerNormalization(x, w)"""
        model = model_of(body, X + ", bool[1] flag", "float[] y, float[] z")
        self.check(model, "LayerNorm", "LayerNorm", "gelu_erf")

    def test_functions(self) -> None:
        model = onnx.parser.parse_model(
            """<ir_version: 9, opset_import: ["": 20, "local": 1]>
            test (float[32] x) => (float[32] y) { y = local.Swish(x) }
            <domain: "local", opset_import: ["": 20]>
            Swish (x) => (y) {
                c = Constant<value = float {1.5}>() a = Mul(x, c) s = Sigmoid(a) y = Mul(x, s)
            }"""
        )
        self.check(model, "swish")

    def test_rewriting_twice_changes_nothing(self) -> None:
        once = self.check(model_of(LAYER_NORM), "LayerNorm")
        graph = ir.from_proto(once)
        self.assertEqual(str(rewrite(graph)), "Found nothing to replace.")
        self.assertEqual(ir.to_proto(graph).graph.node, once.graph.node)


if __name__ == "__main__":
    unittest.main()
