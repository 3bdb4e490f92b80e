"""Rewriting each comprehension, and each `key=` of `min` and `max`, as a helper with a plain loop.

    sum(card.cost for card in hand if card.cost > least)    ->    _loop_1_(hand, least)

The helper's body is put in for its call, so it costs what the loop does. One that is only consumed
makes no list.
"""

import ast
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...primitives.records import Record
from ..language.operations import Operation
from ..language.totals import is_fraction, is_plain, made_up, rounded_away
from .draft import Draft
from .trees import assigned, at, called, name_bound_by, named, nodes_in, parsed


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
    "_total_, _is_exact_ = _new_, _is_plain_(_given_)",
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
    "list": Consumer("_made_ = _list_()", "_made_.append(_item_)", "return _made_"),
    "set": Consumer("_made_ = _set_()", "_made_.add(_item_)", "return _made_"),
    "dict": Consumer("_made_ = _dict_()", "_made_[_item_[0]] = _item_[1]", "return _made_"),
    "extend": Consumer("", "_given_.append(_item_)", "return None"),
    "update": Consumer("", "_given_.update((_item_,))", "return None"),
}
OPERATIONS = {
    f"_{f.__name__}_": Operation(f)
    for f in (is_fraction, is_plain, rounded_away, made_up, list, set, dict, zip)
}
TAKE_ALL_AT_ONCE = (
    list,
    set,
    dict,
    tuple,
    sorted,
    Counter,
    deque,
)  # so a list is as good as a generator
CONSUMING = {each: each.__name__ for each in (sum, min, max, any, all, next, len)}


class LoopMaker(ast.NodeTransformer):
    """Replaces each comprehension in a draft by a call. A generator that is not used up stays."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        draft.globals |= OPERATIONS

    def visit(self, node: Any) -> Any:
        """Rewrite a node, with what uses up a comprehension ahead of the comprehension itself."""
        match node:
            case ast.Call(made, [], [_, *_]) if _is_a_record_class(self.draft.value_of(made)):
                return self._filled(node)
            case ast.Call():
                node = self._call(node)
            case ast.Compare(wanted, [ast.In() | ast.NotIn() as test], [items]):
                if items := self._comprehension(items):
                    node = self._loop(node, "in", items, wanted, is_given_first=True)
                    return (
                        node if isinstance(test, ast.In) else at(node, ast.UnaryOp(ast.Not(), node))
                    )
            case ast.Starred(items) | ast.Assign([ast.Tuple() | ast.List()], items):
                node.value = self._as_list(items)
            case ast.ListComp():
                return self._loop(node, "list", node)
            case ast.SetComp():
                return self._loop(node, "set", node)
            case ast.DictComp(key, value, generators):
                return self._loop(
                    node, "dict", ast.ListComp(ast.Tuple([key, value], ast.Load()), generators)
                )
        return self.generic_visit(node)

    def _call(self, node: ast.Call) -> Any:
        """A call in its new form, with its arguments still to be visited."""
        args, keywords = node.args, {each.arg: each.value for each in node.keywords}
        if not args or any(isinstance(each, ast.Starred) for each in args):
            return node
        function, items = self.draft.value_of(node.func), self._comprehension(args[0])
        match node.func, args:
            case _, _ if function is map or function is filter:
                return self._comprehension(node) or node
            case ast.Attribute(ast.ListComp() as own, "index" | "count" as method), [wanted]:
                return (
                    node
                    if keywords or _may_interfere(own, wanted)
                    else self._loop(node, method, own, wanted)
                )
            case ast.Attribute(owner, "extend" | "update" as method), [_]:
                is_lazy = isinstance(items, ast.GeneratorExp) and not keywords
                return (
                    self._loop(node, method, items, owner, is_given_first=True) if is_lazy else node
                )
        if getattr(node.func, "attr", "") == "join" or any(function is f for f in TAKE_ALL_AT_ONCE):
            args[0] = self._as_list(args[0])
        name = next((name for each, name in CONSUMING.items() if each is function), "")
        if name in ("min", "max") and keywords.keys() <= {"key", "default"}:
            return self._extreme(node, name, items, keywords)
        is_list = isinstance(items, ast.ListComp)
        match name, args[1:], [*keywords]:
            case _ if not items:
                return node
            case ("sum", [_], []) | ("sum", [], ["start"] | []):
                start = [*args[1:], *keywords.values(), ast.Constant(0)][0]
                return (
                    node if _may_interfere(items, start) else self._loop(node, "sum", items, start)
                )
            case "next", [] | [_], [] if not is_list:
                return self._loop(node, "next", items, args[1] if args[1:] else None)
            case "any" | "all" | "len", [], [] if is_list or name != "len":
                return self._loop(node, name, items)
        return node

    def _filled(self, node: ast.Call) -> ast.expr:
        """A call of a helper that does what `Hero(life=3)` does."""
        steps = [assigned("_made_", called(node.func))]
        for each in node.keywords:
            field = ast.Attribute(named("_made_"), each.arg or "**", ast.Store())
            steps.append(ast.Assign([field], self.visit(each.value)))
        return self._helper(
            node, [at(node, step) for step in (*steps, ast.Return(named("_made_")))]
        )

    def _extreme(self, node: ast.Call, name: str, items: Any, keywords: Mapping[Any, Any]) -> Any:
        key, default = keywords.get("key"), keywords.get("default")
        if node.args[1:]:
            items = key and not default and self._each_of(ast.Tuple(node.args, ast.Load()))
        # A list is whole before its first key is asked for, which one loop cannot copy.
        elif keywords and (
            not items or (key and isinstance(items, ast.ListComp)) or _may_interfere(items, default)
        ):
            items = self._each_of(node.args[0])
        return self._loop(node, name, items, default, key) if items else node

    def _comprehension(self, node: Any) -> Any:
        """An expression as a list comprehension or a generator; None if it is neither."""
        if isinstance(node, ast.ListComp | ast.GeneratorExp):
            return node
        function = self.draft.value_of(node.func) if isinstance(node, ast.Call) else None
        if function is iter and len(node.args) == 1:
            return at(node, self._each_of(node.args[0]))
        if not (function is map or function is filter) or len(node.args) < 2 or node.keywords:
            return None
        applied, *rows = node.args
        if nodes_in(applied, ast.Call) and not self._is_closure(
            applied
        ):  # it is worked out for each item
            return None
        items = self._each_of(called(named("_zip_"), *rows) if rows[1:] else rows[0])
        each = named(items.elt.id)
        if function is map:
            items.elt = called(applied, ast.Starred(each, ast.Load()) if rows[1:] else each)
        else:
            is_none = isinstance(applied, ast.Constant) and applied.value is None
            items.generators[0].ifs = [each if is_none else called(applied, each)]
        return at(node, items)

    def _is_closure(self, node: Any) -> bool:
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") in self.draft.globals

    def _as_list(self, node: ast.expr) -> ast.expr:
        items = self._comprehension(node)
        return at(node, ast.ListComp(items.elt, items.generators)) if items else node

    def _each_of(self, iterable: ast.expr) -> Any:
        self.draft.owners[each := self.draft.new_name("_each")] = None
        loop = ast.comprehension(ast.Name(each, ast.Store()), iterable, [], 0)
        return ast.GeneratorExp(named(each), [loop])

    def _loop(
        self,
        node: ast.expr,
        name: str,
        items: Any,
        given: ast.expr | None = None,
        key: ast.expr | None = None,
        is_given_first: bool = False,
    ) -> Any:
        """A call of a new helper that consumes the items."""
        consumer = CONSUMERS[name]

        def own(text: str) -> list[ast.stmt]:
            return parsed(
                node, text if given else text.replace("return _given_", "raise ValueError")
            )

        body = [assigned("_item_", items.elt)]
        if name in ("min", "max"):
            body += own("_key_ = _ranker_(_item_)" if key else "_key_ = _item_")
        body += own(consumer.for_each)
        if consumer.is_done and not isinstance(items, ast.ListComp):
            body += own(f"if {consumer.is_done}: {consumer.after}")
        first = items.generators[0]
        opening = [] if self._is_lazy(first.iter) else [assigned("_items_", first.iter)]
        first.iter = named("_items_") if opening else first.iter
        opening.insert(0 if is_given_first else 1, assigned("_given_", given or ast.Constant(None)))
        opening += [assigned("_ranker_", key)] if key else []
        steps = [*opening, *own(consumer.before), *as_loops(items, body), *own(consumer.after)]
        return self._helper(node, [self.visit(at(node, step)) for step in steps])

    def _is_lazy(self, items: ast.expr) -> bool:
        return isinstance(self._comprehension(items), ast.GeneratorExp)

    def _helper(self, node: ast.expr, body: Sequence[ast.stmt]) -> ast.expr:
        """Keep a helper with this body, and give a call that passes it the variables it reads."""
        own = set(map(name_bound_by, nodes_in(body, ast.Name)))
        names = dict.fromkeys(each.id for each in nodes_in(body, ast.Name))
        takes = [name for name in names if name in self.draft.owners and name not in own]
        (loop,) = parsed(node, f"def {self.draft.new_name('_loop')}({', '.join(takes)}): pass")
        loop.body = list(body)
        self.draft.loops.append(loop)
        return at(node, called(named(loop.name), *map(named, takes)))


def as_loops(items: Any, body: list[ast.stmt]) -> list[ast.stmt]:
    """The loops and tests of a comprehension, as statements around a body."""
    for each in reversed(items.generators):
        for condition in reversed(each.ifs):
            body = [ast.If(condition, body, [])]
        body = [ast.For(each.target, each.iter, body, [])]
    return body


def _is_a_record_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Record)


def _may_interfere(items: Any, later: Any) -> bool:
    """Whether it matters that Python makes a list before it works out a later argument."""
    is_plain = later is None or isinstance(later, ast.Name | ast.Constant)
    return (
        isinstance(items, ast.ListComp)
        and not is_plain
        and bool(nodes_in([items, later], ast.Call))
    )
