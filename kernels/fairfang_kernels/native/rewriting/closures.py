"""Rewriting each inner function and lambda as a function that stands alone.

    lambda card: card > least    ->    with_captured(_inner_1_, least)

It takes the variables that it uses as its first arguments. One that may change while the function
can still read it is kept in a cell, which is a dict with one entry.
"""

import ast
from collections import defaultdict
from typing import Any

from ..language.calls import with_captured
from .draft import Draft
from .trees import (
    COMPREHENSIONS,
    FUNCTIONS,
    as_def,
    at,
    end_of,
    name_bound_by,
    named,
    nodes_in,
    parsed,
    start_of,
)

NO_CELL = "`{}` changes after this function is made, so it must be set by a plain `=` or `for`"
NO_DEFAULT = "an inner function's default must be a constant; pass this as an argument"
NO_DECORATOR = "an inner function takes no decorator; define it at the top level of the file"
LOOPS = ast.For, ast.While, *COMPREHENSIONS


class Lifter(ast.NodeTransformer):
    """Moves the inner functions out of a draft, whose variables all have names of their own."""

    def __init__(self, draft: Draft, shared: set[str]) -> None:
        self.draft, tree = draft, draft.tree
        self.parents = {
            child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)
        }
        self.bindings = defaultdict(list)
        for node in self.parents:
            self.bindings[name_bound_by(node)].append(node)
        inner = nodes_in(tree.body, FUNCTIONS)
        self.new_names = {function: draft.new_name("_inner") for function in inner}
        # A `def` whose name means nothing else is no variable: each use of it makes it anew.
        self.defs = {f.name: f for f in inner if self.bindings[getattr(f, "name", "")] == [f]}
        self.captured = self._captured_by(inner)
        uses = [
            (node, self.defs[node.id]) for node in nodes_in(tree, ast.Name) if node.id in self.defs
        ]
        uses += [(each, each) for each in inner if each not in self.defs.values()]
        self.cells = shared | {
            name
            for use, function in uses
            for name in self.captured[function]
            if not self._is_sure_at(use, name)
        }

    def _captured_by(self, inner: list[Any]) -> dict[Any, list[str]]:
        """The variables outside each function that it uses, itself or through other inner ones."""
        used = {
            f: {each.id for each in nodes_in(f, ast.Name)} & self.draft.owners.keys() for f in inner
        }
        own = {
            f: {name_bound_by(each) for each in ast.walk(f) if self._is_owned(each, f)}
            for f in inner
        }
        for _ in inner:
            for function in inner:
                called = (
                    used[self.defs[name]] - own[self.defs[name]]
                    for name in used[function] & self.defs.keys()
                )
                used[function] = used[function].union(*called)
        return {f: sorted(used[f] - own[f] - self.defs.keys()) for f in inner}

    def _is_owned(self, node: ast.AST, function: ast.AST) -> bool:
        owner = self.draft.owners.get(name_bound_by(node) or "")
        return owner is not None and function in (owner, *self._around(owner))

    def _around(self, node: ast.AST) -> list[Any]:
        return [parent, *self._around(parent)] if (parent := self.parents.get(node)) else []

    def _is_sure_at(self, use: ast.AST, name: str) -> bool:
        """Whether a function that is made here may simply be given a variable's present value."""
        owner, setters = self.draft.owners[name], list(map(self._setter, self.bindings[name]))
        around = self._around(use)
        if self._is_used_at_once(use):
            is_in_owner = next(each for each in around if isinstance(each, FUNCTIONS)) is owner
            return not is_in_owner or any(start_of(each) < start_of(use) for each in setters)
        loops = [n for n in around if isinstance(n, LOOPS) and n not in self._around(owner)]
        return all(
            end_of(each) <= start_of(use) and not any(loop in self._around(each) for loop in loops)
            for each in setters
        )

    def _setter(self, binding: ast.AST) -> ast.AST:
        """The node by whose end a variable has the value that this one gives it."""
        assignments = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.NamedExpr
        for each in self._around(binding):
            if not isinstance(each, ast.Tuple | ast.List | ast.Starred):
                return each if isinstance(each, assignments) else binding
        return binding

    def _is_used_at_once(self, use: ast.AST) -> bool:
        match self.parents[use]:
            case ast.keyword("key") as keyword:
                called = self.parents[keyword].func  # type: ignore[attr-defined]
                is_sort = getattr(called, "attr", "") == "sort"
                return is_sort or any(self.draft.value_of(called) is f for f in (min, max, sorted))
            case ast.Call(called):
                return called is use or any(self.draft.value_of(called) is f for f in (map, filter))
        return False

    def lift(self) -> None:
        """Rewrite the draft."""
        self.generic_visit(self.draft.tree)
        self.draft.tree.body[:0] = self._cells_of(self.draft.tree)

    def visit_Name(self, node: ast.Name) -> Any:
        """Rewrite the name of an inner function, or of a cell."""
        if node.id in self.defs:
            return self._closure(node, self.defs[node.id])
        if node.id not in self.cells or not self._can_be_a_cell(node.id):
            return node
        return at(node, ast.Subscript(named(node.id), ast.Constant(0), node.ctx))

    def visit_Lambda(self, node: Any) -> Any:
        """Lift a lambda."""
        self._lift(node)
        return self._closure(node, node)

    def visit_FunctionDef(self, node: Any) -> Any:
        """Lift a `def`."""
        self._lift(node)
        if node.name in self.defs:
            return at(node, ast.Pass())
        target = self.visit_Name(at(node, ast.Name(node.name, ast.Store())))
        return at(node, ast.Assign([target], self._closure(node, node)))

    def _closure(self, place: ast.AST, function: Any) -> ast.expr:
        captured, defaults = (
            self.captured[function],
            [*function.args.defaults, *filter(None, function.args.kw_defaults)],
        )
        if any(each.id in self.draft.owners for each in nodes_in(defaults, ast.Name)) or nodes_in(
            defaults, ast.Call
        ):
            return self.draft.refusal(function, NO_DEFAULT)
        if getattr(function, "decorator_list", ()):
            return self.draft.refusal(function, NO_DECORATOR)
        for name in captured:
            if name in self.cells and not self._can_be_a_cell(name):
                return self.draft.refusal(place, NO_CELL.format(name))
        names = map(named, [self.new_names[function], *captured])
        return self.draft.operation(place, with_captured, *names)

    def _can_be_a_cell(self, name: str) -> bool:
        setters = map(self._setter, self.bindings[name])
        is_plain = not any(isinstance(each, ast.NamedExpr | ast.MatchAs) for each in setters)
        return is_plain and isinstance(self.draft.owners[name], FUNCTIONS)

    def _cells_of(self, function: Any) -> list[ast.stmt]:
        """The statements that make a function's cells."""
        made = []
        for name in sorted(name for name in self.cells if self.draft.owners[name] is function):
            if self._can_be_a_cell(name):
                is_given = any(isinstance(each, ast.arg) for each in self.bindings[name])
                made += parsed(
                    function, f"{name} = {{0: {name}}}" if is_given else f"{name} = {{}}"
                )
        return made

    def _lift(self, node: Any) -> None:
        """Keep a function that takes the captured variables, and then its own arguments."""
        made, captured = as_def(node, self.new_names[node]), self.captured[node]
        made.body = list(map(self.visit, made.body))
        own = nodes_in([*made.args.posonlyargs, *made.args.args, *made.args.kwonlyargs], ast.arg)
        places = [f"_captured_{place}_" for place in range(len(captured))]
        taken = (
            [*captured, *(each.arg for each in own)],
            [*places, *(each.as_written for each in own)],
        )
        opening = parsed(node, "{}, = {},".format(*map(", ".join, taken))) if taken[0] else []
        for each in own:
            each.arg = each.as_written
        made.args.posonlyargs[:0] = [at(node, ast.arg(place)) for place in places]
        made.body[:0] = [*opening, *self._cells_of(node)]
        self.draft.lifted.append(made)
