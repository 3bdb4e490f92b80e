"""Rewriting a comprehension that is only consumed, or a `key=`, as a function with a plain loop.

    sum(card.cost for card in hand if card.cost > least)    ->    _loop_1_(hand, least)

The function is inlined, so it costs what the loop does. It keeps the author's line numbers.
"""

import ast
import builtins
import dis
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from itertools import count
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeVar

from ..language.operations import Operation
from ..language.sequences import is_fraction, made_up, rounded_away
from .source import function_from, tree_of

Node = TypeVar("Node", bound=ast.AST)


class Consumer(NamedTuple):
    """The loop that stands for a function of some items, as Python's statements.

    They can read each `_item_` and its `_key_`, and the `_given_` start, default or wanted item.
    """

    before: str
    for_each: str
    after: str
    is_done: str = ""  # when a generator would be asked for no more


def _extreme(sign: str) -> Consumer:
    better = (
        "if not _found_: _best_, _top_, _found_ = _item_, _key_, True\n"
        f"elif _key_ {sign} _top_: _best_, _top_ = _item_, _key_"
    )
    return Consumer("_found_ = False", better, "if _found_: return _best_\nreturn _given_")


SUM = Consumer(
    "_total_, _lost_, _is_exact_ = _given_, 0.0, _is_fraction_(_given_)",
    "_new_ = _total_ + _item_\n"
    "_lost_ += _rounded_away_(_is_exact_, _total_, _item_, _new_)\n"
    "_total_, _is_exact_ = _new_, True",
    "return _made_up_(_total_, _lost_)",
)
ANY = Consumer("_found_ = False", "if _item_: _found_ = True", "return _found_", "_found_")
CONSUMERS = {
    "sum": SUM,
    "min": _extreme("<"),
    "max": _extreme(">"),
    "any": ANY,
    "all": ANY._replace(for_each="if not _item_: _found_ = True", after="return not _found_"),
    "in": ANY._replace(for_each="if _item_ == _given_: _found_ = True"),
    "next": Consumer("", "return _item_", "return _given_"),
    "len": Consumer("_count_ = 0", "_count_ += 1", "return _count_"),
    "count": Consumer("_count_ = 0", "_count_ += _item_ == _given_", "return _count_"),
    "index": Consumer(
        "_count_, _first_ = 0, -1",
        "if _first_ < 0 and _item_ == _given_: _first_ = _count_\n_count_ += 1",
        "if _first_ < 0: raise ValueError\nreturn _first_",
    ),
}
OPERATIONS = {f"_{f.__name__}_": Operation(f) for f in (is_fraction, rounded_away, made_up)}
SCOPES = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda


def with_loops(function: FunctionType) -> FunctionType | None:
    """A function that does the same by plain loops; or itself, if it has nothing to rewrite.

    It gives None if its source cannot be read. Each function that is made for a loop has the
    original's code as its `loop_in`, so that a fault there is told at the author's line.
    """
    if not _may_need_loops(function.__code__):
        return function
    if not (tree := tree_of(function)):
        return None
    rewriter = Rewriter(function, tree)
    tree.body = [rewriter.visit(statement) for statement in tree.body]
    scope = function.__globals__ | OPERATIONS
    for loop in rewriter.loops:
        scope[loop.name] = function_from(loop, function, scope)
        scope[loop.name].loop_in = function.__code__
    return function_from(tree, function, scope) if rewriter.loops else function


def _may_need_loops(code: CodeType) -> bool:
    """A quick test, so that most functions' files are never parsed."""
    keywords = {name for each in code.co_consts if isinstance(each, tuple) for name in each}
    return (
        any(isinstance(each, CodeType) for each in code.co_consts)
        or not {"map", "filter"}.isdisjoint(code.co_names)
        or not {"key", "default"}.isdisjoint(keywords)
        or any(step.opname == "LIST_APPEND" for step in dis.get_instructions(code))
    )


class Rewriter(ast.NodeTransformer):
    """Replaces each consumed comprehension in a function by a call, from the innermost outwards."""

    def __init__(self, function: FunctionType, tree: ast.FunctionDef) -> None:
        self.globals, self.first_line = function.__globals__, function.__code__.co_firstlineno
        self.enclosing = function.__code__.co_freevars
        self.variables = _bound_in(tree)  # those in scope
        self.loops: list[ast.FunctionDef] = []
        self.serials = count(1)

    def visit_Lambda(self, node: ast.Lambda) -> Any:
        """Rewrite a lambda's body, in which its parameters are variables too."""
        with self._also(_bound_in(node)):
            node.body = self.visit(node.body)
        return node

    def visit_GeneratorExp(self, node: Any) -> Any:
        """Rewrite the parts of a comprehension, and give its variables names of their own."""
        first = node.generators[0]
        outside, first.iter = self.visit(first.iter), ast.Constant(None)
        own = _bound_in(node)
        with self._also(own):
            self.generic_visit(node)
        serial = next(self.serials)
        _rename(node, {name: f"{name}_{serial}_" for name in own})
        first.iter = outside
        return node

    visit_ListComp = visit_GeneratorExp

    def visit_Compare(self, node: ast.Compare) -> Any:
        """Rewrite `in` and `not in`."""
        self.generic_visit(node)
        is_test = len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn)
        if not is_test or not (items := self._comprehension(node.comparators[0])):
            return node
        call = self._loop(node, "in", items, node.left, is_given_first=True)
        return (
            call
            if call is node or isinstance(node.ops[0], ast.In)
            else _at(node, ast.UnaryOp(ast.Not(), call))
        )

    def visit_Call(self, node: ast.Call) -> Any:
        """Rewrite a call of one of the `CONSUMERS`."""
        self.generic_visit(node)
        args, keywords = node.args, {each.arg: each.value for each in node.keywords}
        if any(isinstance(each, ast.Starred) for each in args) or not args:
            return node
        match node.func, args:
            case ast.Attribute(ast.ListComp() as items, "index" | "count" as method), [wanted]:
                return node if keywords else self._loop(node, method, items, wanted)
        name, items = self._builtin(node.func), self._comprehension(args[0])
        if name in ("min", "max") and keywords.keys() <= {"key", "default"}:
            return self._extreme(node, name, items, keywords)
        is_list = isinstance(items, ast.ListComp)
        match name, args[1:], [*keywords]:
            case _ if not items:
                return node
            case ("sum", [_], []) | ("sum", [], ["start"] | []):
                start = [*args[1:], *keywords.values(), ast.Constant(0)][0]
                return self._loop(node, "sum", items, start)
            case "next", [] | [_], [] if not is_list:
                return self._loop(node, "next", items, args[1] if args[1:] else None)
            case "any" | "all" | "len", [], [] if is_list or name != "len":
                return self._loop(node, name, items)
        return node

    def _extreme(self, node: ast.Call, name: str, items: Any, keywords: Mapping[Any, Any]) -> Any:
        key, default = keywords.get("key"), keywords.get("default")
        if node.args[1:]:
            items = key and not default and self._each_of(ast.Tuple(node.args, ast.Load()))
        elif keywords:
            items = items or self._each_of(node.args[0])
        # A list is whole before its first key is asked for, which one loop cannot copy.
        if not items or (key and isinstance(items, ast.ListComp)):
            return node
        ranked = self._applied(key, "_item_") if key else _name("_item_")
        return self._loop(node, name, items, default, ranked) if ranked else node

    def _comprehension(self, node: Any) -> Any:
        """An expression as a list comprehension or a generator; None if it is neither."""
        if isinstance(node, ast.ListComp | ast.GeneratorExp):
            return node
        name = self._builtin(node.func) if isinstance(node, ast.Call) else ""
        if name not in ("map", "filter") or len(node.args) != 2 or node.keywords:
            return None
        items = self._each_of(node.args[1])
        if not (applied := self._applied(node.args[0], items.elt.id)):
            return None
        if name == "map":
            items.elt = applied
        else:
            items.generators[0].ifs = [applied]
        return items

    def _each_of(self, iterable: ast.expr) -> Any:
        each = f"_each_{next(self.serials)}_"
        loop = ast.comprehension(ast.Name(each, ast.Store()), iterable, [], 0)
        return ast.GeneratorExp(_name(each), [loop])

    def _applied(self, function: ast.expr, variable: str) -> ast.expr | None:
        """What a lambda or a named function gives for a variable; None for anything else."""
        if isinstance(function, ast.Name | ast.Attribute) and not _has(function, ast.Call):
            return _at(function, ast.Call(function, [_name(variable)], []))
        if not isinstance(function, ast.Lambda) or _has(function.body, ast.NamedExpr):
            return None
        takes = ast.unparse(function.args)
        if not takes.isidentifier():
            return None
        body: ast.expr = _rename(deepcopy(function.body), {takes: variable})
        return body

    def _loop(
        self,
        node: ast.expr,
        name: str,
        items: Any,
        given: ast.expr | None = None,
        key: ast.expr | None = None,
        is_given_first: bool = False,
    ) -> Any:
        """A call of a new function that consumes the items; or the node, if that might differ."""
        consumer, is_list = CONSUMERS[name], isinstance(items, ast.ListComp)
        # Python makes a list before it works out the later arguments.
        is_late = is_list and given and not is_given_first
        may_interfere = is_late and not isinstance(given, ast.Name | ast.Constant)
        if _has(items, ast.NamedExpr) or (given and _has(given, ast.NamedExpr)):
            return node
        if may_interfere and (_has(items, ast.Call) or _has(given, ast.Call)):
            return node

        def parsed(text: str) -> list[ast.stmt]:
            text = text if given else text.replace("return _given_", "raise ValueError")
            return [_at(node, statement, is_whole=True) for statement in ast.parse(text).body]

        body = [_assign("_item_", items.elt), *([_assign("_key_", key)] if key else [])]
        body += parsed(consumer.for_each)
        if consumer.is_done and not is_list:
            body += parsed(f"if {consumer.is_done}: {consumer.after}")
        for place, each in reversed(list(enumerate(items.generators))):
            for condition in reversed(each.ifs):
                body = [ast.If(condition, body, [])]
            body = [ast.For(each.target, each.iter if place else _name("_items_"), body, [])]
        opening = [_assign("_items_", items.generators[0].iter)]
        opening.insert(0 if is_given_first else 1, _assign("_given_", given or ast.Constant(None)))
        return self._call(
            node, [*opening, *parsed(consumer.before), *body, *parsed(consumer.after)]
        )

    def _call(self, node: ast.expr, body: Sequence[ast.stmt]) -> ast.expr:
        """Keep a function with this body, and give a call that passes it the variables it reads."""
        names = (each.id for step in body for each in ast.walk(step) if isinstance(each, ast.Name))
        takes = [name for name in dict.fromkeys(names) if name in self.variables]
        loop: Any = ast.parse(f"def _loop_{next(self.serials)}_({', '.join(takes)}): pass").body[0]
        ast.increment_lineno(loop, self.first_line - 1)
        loop.body = [_at(node, step) for step in body]
        self.loops.append(loop)
        return _at(node, ast.Call(_name(loop.name), list(map(_name, takes)), []))

    def _builtin(self, node: ast.expr) -> str:
        """The name of the built-in function that an expression is; "" if it is none."""
        if not isinstance(node, ast.Name) or node.id in (*self.variables, *self.enclosing):
            return ""
        own = getattr(builtins, node.id, None)
        return node.id if self.globals.get(node.id, own) is own else ""

    @contextmanager
    def _also(self, names: set[str]) -> Iterator[None]:
        outer, self.variables = self.variables, self.variables | names
        yield
        self.variables = outer


def _bound_in(scope: ast.AST) -> set[str]:
    """The variables of a function or a comprehension, without those of any inside it."""
    found = set()
    for node in ast.iter_child_nodes(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.MatchAs(name=str(name)):
                found.add(name)
        found |= set() if isinstance(node, SCOPES) else _bound_in(node)
    return found


def _rename(tree: Any, names: Mapping[str, str]) -> Any:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
    return tree


def _has(tree: Any, kind: type) -> bool:
    return any(isinstance(node, kind) for node in ast.walk(tree))


def _at(place: ast.AST, tree: Node, is_whole: bool = False) -> Node:
    """Put the new nodes of a tree at another's place in the file; or with `is_whole`, all."""
    for node in ast.walk(tree):
        if is_whole or not hasattr(node, "lineno"):
            ast.copy_location(node, place)
    return tree


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)
