"""Rewriting brackets, slices, stars and `del` as calls of the allowed operations.

[first, *rest]    ->    list_of(first) + list(rest)
"""

import ast
import operator
from functools import reduce
from itertools import groupby
from typing import Any

from ..language.constants import NO_GENERATOR
from ..language.iterators import spread
from ..language.lists import delete_slice, set_slice, slice_of
from ..language.storage import list_of
from .draft import Draft
from .loops import as_loops
from .source import codes_in
from .trees import assigned, at, called, named, nodes_in, parsed

NO_SLICE = "only `=` and `del` can change a slice, and it may have no step; write a loop"


class DisplayMaker(ast.NodeTransformer):
    """The last step of rewriting, after which only what Numba reads well is left."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def visit(self, node: Any) -> Any:
        """Rewrite a node, and all inside it."""
        match node:
            case ast.For(_, ast.GeneratorExp() as items) if _can_be_loops(node, items):
                (loop,) = as_loops(items, [ast.Assign([node.target], items.elt), *node.body])
                loop.orelse = node.orelse  # type: ignore[attr-defined]
                return self.visit(at(node, loop))
            case ast.For(target) if nodes_in(target, ast.Starred):
                node.target = at(
                    target, ast.Name(name := self.draft.new_name("_each"), ast.Store())
                )
                node.body.insert(0, at(target, ast.Assign([target], named(name))))
            case ast.For(_, ast.Set() as items) if (
                constant := self._constant_set(items)
            ) is not None:
                node.iter = self.draft.global_for(items, constant)
            case ast.For(_, ast.List() as items):
                node.iter = _as_tuple(items)
            case ast.Compare(_, [ast.In() | ast.NotIn()], [ast.List() | ast.Set() as items]):
                node.comparators = [_as_tuple(items)]
            case ast.Assign([_, _, *_] as targets) if nodes_in(targets, ast.Starred | ast.Slice):
                whole = self.draft.new_name("_whole")
                steps = [
                    assigned(whole, node.value),
                    *(ast.Assign([each], named(whole)) for each in targets),
                ]
                return self._visited(node, steps)
            case ast.Assign([ast.Tuple(targets) | ast.List(targets)]) if not _has_star(
                targets
            ) and nodes_in(targets, ast.Starred | ast.Slice):
                names = [self.draft.new_name("_part") for _ in targets]
                (first,) = parsed(node, f"{', '.join(names)}, = _")
                first.value = node.value
                return self._visited(
                    node,
                    [
                        first,
                        *(ast.Assign([t], named(n)) for t, n in zip(targets, names, strict=True)),
                    ],
                )
            case ast.Assign([ast.Tuple(targets) | ast.List(targets)]) if _has_star(targets):
                return self._unpacked(node, targets)
            case ast.Assign([ast.Subscript(items, ast.Slice(start, stop, None))], new):
                return self._statement(node, set_slice, new, items, start, stop)
            case ast.Delete(targets):
                return [self._deleted(each) for each in targets]
            case ast.Assign() | ast.AugAssign() if any(map(_is_changed_slice, ast.walk(node))):
                return at(node, ast.Expr(self.draft.refusal(node, NO_SLICE)))
            case ast.GeneratorExp():
                return self.draft.refusal(node, NO_GENERATOR)
            case ast.Set() if (constant := self._constant_set(node)) is not None:
                return self.draft.operation(node, set, self.draft.global_for(node, constant))
        return self._expression(self.generic_visit(node))

    def _visited(self, place: ast.AST, steps: list[ast.stmt]) -> list[ast.stmt]:
        block: Any = self.generic_visit(ast.Module([at(place, step) for step in steps], []))
        return list(block.body)

    def _expression(self, node: Any) -> Any:
        """Rewrite an expression whose parts have been rewritten."""
        operation = self.draft.operation
        match node:
            case ast.List(items, ast.Load()):
                return self._list(node, items)
            case ast.Call(_, arguments):
                for each in (each for each in arguments if isinstance(each, ast.Starred)):
                    each.value = operation(each.value, spread, each.value)
            case ast.Set(items):
                return operation(node, set, self._list(node, items))
            case ast.Dict([], []):
                return operation(node, dict)
            case ast.Dict(keys, values):
                return operation(node, dict, self._list(node, list(map(_entries, keys, values))))
            case ast.Subscript(items, ast.Slice(start, stop, step), ast.Load()):
                return operation(node, slice_of, items, *map(_or_none, (start, stop, step)))
        return node

    def _list(self, place: ast.AST, items: list[ast.expr]) -> ast.expr:
        operation, parts = self.draft.operation, []
        for is_starred, own in groupby(items, lambda each: isinstance(each, ast.Starred)):
            if is_starred:
                parts += [operation(place, list, each.value) for each in own]  # type: ignore[attr-defined]
            else:
                parts.append(operation(place, list_of, *own))
        parts = parts or [operation(place, list)]
        return reduce(lambda one, other: at(place, ast.BinOp(one, ast.Add(), other)), parts)

    def _constant_set(self, node: ast.Set) -> frozenset[Any] | None:
        """The constant from which Python makes a set, and so gives it its order; if it has one."""
        if nodes_in(node, ast.Name):
            return None
        own, code = (
            compile(ast.Expression(node), "", "eval").co_consts,
            self.draft.function.__code__,
        )
        loaded = (value for each in (code, *codes_in(code)) for value in each.co_consts)
        return next((each for each in loaded if isinstance(each, frozenset) and each in own), None)

    def _statement(self, place: ast.AST, function: Any, *given: ast.expr | None) -> ast.stmt:
        arguments = (self.visit(at(place, _or_none(each))) for each in given)
        return at(place, ast.Expr(self.draft.operation(place, function, *arguments)))

    def _deleted(self, target: Any) -> ast.stmt:
        match target.slice:
            case ast.Slice(start, stop, None):
                return self._statement(target, delete_slice, target.value, start, stop)
            case ast.Slice():
                return at(target, ast.Expr(self.draft.refusal(target, NO_SLICE)))
        return self._statement(target, operator.delitem, target.value, target.slice)

    def _unpacked(self, node: ast.Assign, targets: list[ast.expr]) -> list[ast.stmt]:
        """The statements for `first, *rest = items`."""
        whole, star = (
            self.draft.new_name("_whole"),
            [_has_star([each]) for each in targets].index(True),
        )
        after = len(targets) - star - 1
        steps = [at(node, assigned(whole, self.draft.operation(node, list, node.value)))]
        steps += (
            parsed(node, f"{whole}[{len(targets) - 2}]") if targets[1:] else []
        )  # it must be there
        for place, target in enumerate(targets):
            index = (
                f"{star}:{-after or ''}"
                if place == star
                else place
                if place < star
                else place - len(targets)
            )
            (step,) = parsed(node, f"_ = {whole}[{index}]")
            step.targets = [target.value if isinstance(target, ast.Starred) else target]
            steps.append(step)
        return self._visited(node, steps)


def _can_be_loops(loop: ast.For, items: ast.GeneratorExp) -> bool:
    return len(items.generators) == 1 or not nodes_in(loop.body, ast.Break)


def _as_tuple(items: Any) -> ast.expr:
    """A display that is only looked through, as a tuple, which needs no memory."""
    is_plain = items.elts and not _has_star(items.elts)
    return at(items, ast.Tuple(items.elts, ast.Load())) if is_plain else items


def _has_star(items: list[ast.expr]) -> bool:
    return any(isinstance(each, ast.Starred) for each in items)


def _is_changed_slice(node: Any) -> bool:
    return (
        isinstance(node, ast.Subscript)
        and isinstance(node.slice, ast.Slice)
        and isinstance(node.ctx, ast.Store)
    )


def _entries(key: ast.expr | None, value: ast.expr) -> ast.expr:
    """One entry of a dict's display as a pair, or all those of a `**`."""
    if key:
        return ast.Tuple([key, value], ast.Load())
    return ast.Starred(called(ast.Attribute(value, "items", ast.Load())), ast.Load())


def _or_none(bound: ast.expr | None) -> ast.expr:
    return bound or ast.Constant(None)
