"""Applies all the rules to a model, and says what they did."""

from collections import Counter
from dataclasses import dataclass

import activation_rules
import norm_rules
import onnx_ir as ir
import snake_rules
import softmax_rules
from matching import DOMAIN, apply
from onnx_ir.passes import common
from onnxscript.optimizer import basic_constant_propagation
from values import all_nodes, infer_shapes, mark_foldable

# The norms' rules look for the Snake operators that earlier rules made.
RULES = [*activation_rules.RULES, *softmax_rules.RULES, *snake_rules.RULES, *norm_rules.RULES]
# What an operator stands for, by its name and its number of inputs.
DESCRIPTIONS = {
    ("Activation", 1): "{function}",
    ("Activation", 2): "{function} with its bias",
    ("Softmax", 1): "Softmax",
    ("MaskedSoftmax", 2): "Softmax with its mask",
    ("LayerNorm", 3): "LayerNorm",
    ("LayerNorm", 4): "LayerNorm with its residual",
    ("LayerNormAndSum", 4): "LayerNorm with its residual",
    ("InstanceNorm", 3): "instance norm",
    ("InstanceNorm", 5): "Snake with its instance norm",
    ("Snake", 3): "Snake",
}


@dataclass
class Report:
    replaced: Counter[str]
    left_alone: Counter[str]

    def __str__(self) -> str:
        lines = [] if self.replaced else ["Found nothing to replace."]
        for title, counts in ("Replaced:", self.replaced), ("Left alone:", self.left_alone):
            if counts:
                lines += [title, *(f"{count:5} {what}" for what, count in counts.most_common())]
        return "\n".join(lines)


def count_operators(model: ir.Model) -> Counter[str]:
    return Counter(
        DESCRIPTIONS.get((node.op_type, len(node.inputs)), node.op_type).format(
            function=node.attributes.get_string("function")
        )
        for node in all_nodes(model)
        if node.domain == DOMAIN
    )


def count_reasons(left_alone: list[tuple[list[ir.Node], str]]) -> Counter[str]:
    """Counts nodes that several rules refused once, and not at all if a later rule took them."""
    reasons: Counter[str] = Counter()
    counted: set[ir.Node] = set()
    for nodes, reason in left_alone:
        if counted.isdisjoint(nodes) and all(node.graph is not None for node in nodes):
            reasons[reason] += 1
            counted.update(nodes)
    return reasons


def rewrite(model: ir.Model) -> Report:
    """Changes the model in place."""
    if model.functions:
        # The engine would inline them too, but cannot infer a custom operator's type inside one.
        common.InlinePass()(model)
    before = count_operators(model)
    declared = {
        (node.graph, value.name): (value.type, value.shape)
        for node in all_nodes(model)
        for value in node.outputs
    }
    basic_constant_propagation(all_nodes(model))
    mark_foldable(model)
    infer_shapes(model)
    left_alone = [refusal for rule in RULES for refusal in apply(rule, model)]
    # The inferred shapes were for the rules. The engine should see the ones that it saw before.
    for node in all_nodes(model):
        for value in node.outputs:
            value.type, value.shape = declared.get((node.graph, value.name), (None, None))
    report = Report(count_operators(model) - before, count_reasons(left_alone))
    common.RemoveUnusedNodesPass()(model)
    # A residual's sum is now made where its norm was, which may be after its other uses.
    common.TopologicalSortPass()(model)
    return report
