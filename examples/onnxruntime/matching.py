"""The terms in which rules are written, and the checks that all of them share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import onnx_ir as ir
from onnxscript.rewriter import pattern
from values import constant, is_foldable, is_quantized_product, is_repeated, rank

DOMAIN = "simdact"

# These build patterns: standard.Erf(X) matches an Erf node, and names its input "x".
standard = pattern.OpsetPatternBuilder("")
microsoft = pattern.OpsetPatternBuilder("com.microsoft")
simdact = pattern.OpsetPatternBuilder(DOMAIN)
X = pattern.Var("x")
# Two operands that a rule tells apart itself, since the matcher does not undo a wrong guess.
LEFT, RIGHT = pattern.Var("left"), pattern.Var("right")


def optional(name: str) -> Any:
    return pattern.Var(name, can_match_none=True)


def any_of(*choices: Any) -> Any:
    return pattern.OrValue(choices)


def both_orders(operator: Any, a: Any, b: Any) -> list[Any]:
    return [operator(a, b), operator(b, a)]


def plus(a: Any, b: Any) -> Any:
    return any_of(*both_orders(standard.Add, a, b))


def times(a: Any, b: Any) -> Any:
    return any_of(*both_orders(standard.Mul, a, b))


def squared(a: Any) -> Any:
    return any_of(standard.Pow(a, 2), standard.Mul(a, a))


class Mismatch(Exception):
    """The nodes turn out not to be what the rule looks for."""


class LeftAlone(Exception):
    """The nodes are what the rule looks for, but must stay. The message says why."""


@dataclass
class Match:
    last: ir.Node
    nodes: list[ir.Node]
    results: list[ir.Value]
    named: dict[str, Any]
    opset: int

    def __getitem__(self, name: str) -> Any:
        return self.named.get(name)

    def attribute(self, name: str, default: Any) -> Any:
        return self.last.attributes[name].value if name in self.last.attributes else default

    def number(self, value: ir.Value) -> float:
        """A constant that goes into an attribute."""
        array = constant(value)
        if array is None or array.size != 1:
            raise Mismatch
        check_scalar(value, self["x"])
        return float(array.item())

    def factor_of_x(self) -> ir.Value:
        """Whichever of LEFT and RIGHT is not X."""
        if self["x"] not in (self["left"], self["right"]):
            raise Mismatch
        return self["right"] if self["left"] is self["x"] else self["left"]

    def addends(self) -> tuple[ir.Value, ir.Value]:
        """LEFT and RIGHT of an Add that an operator may absorb, with a repeated one second."""
        a, b = self["left"], self["right"]
        if is_repeated(a, b) and not is_repeated(b, a):
            a, b = b, a
        if is_quantized_product(a) and rank(b) == 1:
            raise LeftAlone("the engine fuses it into a quantised matrix product")
        return a, b


# Adds the new nodes to a builder and returns their results. It raises before it adds any.
Replace = Callable[[Any, Match], Any]


@dataclass
class Rule:
    subject: str
    spellings: list[Any]
    replace: Replace


def check_scalar(value: ir.Value, x: ir.Value) -> None:
    """A constant that the replacement drops must not be able to change the result."""
    if value.is_graph_input():
        raise LeftAlone("a caller may override one of its constants")
    if value.const_value.shape.rank() > (rank(x) or 0):
        raise LeftAlone("one of its constants may add axes to the result")


def check_match(match: Match) -> None:
    named = [value for value in match.named.values() if isinstance(value, ir.Value)]
    if any(value.producer() in match.nodes for value in named):
        raise Mismatch
    if is_foldable(match.last.outputs[0]):
        raise LeftAlone("the engine computes it once, from constants")
    # These all have one type, but inference may have reached only some of them.
    typed = [value for node in match.nodes for value in (node.inputs[0], node.outputs[0])] + named
    dtype = next((value.dtype for value in typed if value.dtype is not None), None)
    if dtype != ir.DataType.FLOAT:
        raise LeftAlone(f"its type is {'unknown' if dtype is None else dtype.name.lower()}")
    # Apart from a ReduceMean's axes, any other input is a number that the pattern spells out.
    for value in (v for node in match.nodes if node.op_type != "ReduceMean" for v in node.inputs):
        if value is not None and value not in named and value.producer() not in match.nodes:
            check_scalar(value, match["x"])


def apply(rule: Rule, model: ir.Model) -> list[tuple[list[ir.Node], str]]:
    """Rewrites the model. Returns the groups of nodes that it left alone, each with the reason."""
    left_alone = []
    match: Match | None = None

    # onnxscript shows the nodes to the condition only, which it calls just before the replacement.
    def remember(context: Any, **named: Any) -> bool:
        nonlocal match
        results = list(context.output_values)
        match = Match(context.root, list(context.nodes), results, named, model.opset_imports[""])
        # It also offers nodes that lack an optional output which the pattern asks for.
        return bool(results) and all(value.name for value in results)

    def replace(builder: Any, **_: Any) -> Any:
        assert match is not None
        try:
            check_match(match)
            results = rule.replace(builder, match)
        except LeftAlone as reason:
            left_alone.append((match.nodes, f"{rule.subject}, because {reason}"))
            return None
        except Mismatch:
            return None
        # The default names may clash between a branch and the graph around it.
        for index, value in enumerate(value for node in builder.nodes for value in node.outputs):
            value.name = f"{match.last.outputs[0].name}/{DOMAIN}_{index}"
        return results

    def rule_for(spelling: Any) -> Any:
        return pattern.RewriteRule(lambda _: spelling, replace, remember)

    pattern.RewriteRuleSet([rule_for(each) for each in rule.spellings]).apply_to_model(model)
    return left_alone
