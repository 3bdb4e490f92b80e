"""Which of a game's numbers are squares and which are cards, read from its source.

A replay uses this to call them by name. It follows only what is plain to see, such as a field that
is given `rules.board.find(...)`. A number that it cannot place stays a number.
"""

import ast
import inspect
import linecache
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

ROUNDS = 4  # of reading, each of which carries what is known one step further
GIVES_A_SQUARE = "find", "jump", "towards"  # a board's methods
TAKES_SQUARES = "jump", "towards", "distance"
GIVES_AN_ITEM = "draw", "draw_at_random", "top", "take", "pop"  # a pile's, a deck's or a bag's
TAKES_AN_ITEM = "add", "append", "put_under", "remove", "count", "discard"
SHARES_ITEMS = "deal", "move_to", "swap", "redeal"

T = TypeVar("T")


class Meaning(NamedTuple):
    """That a number, less an `offset`, is a place in a setting: a board or a card list."""

    setting: str
    offset: int = 0


class Meanings:
    """What the fields of a game's state hold and are indexed by, and what its moves stand for."""

    def __init__(
        self,
        functions: Iterable[Callable[..., Any]],
        boards: Collection[str],
        cards: Collection[str],
        questions: Mapping[str, str],
    ) -> None:
        """It reads the whole file of each function. The other arguments name settings."""
        self.boards, self.cards, self.questions = boards, cards, questions
        self._held: dict[str, set[str]] = defaultdict(set)  # the settings, by field
        self._indexed: dict[str, set[str]] = defaultdict(set)
        self._offers: dict[tuple[str, int], list[Meaning | str | None]] = {}  # by file and line
        self._held["square"].update(list(boards)[:1])  # as the manual has it
        trees = {file: _parsed(file) for file in {inspect.getfile(each) for each in functions}}
        for _ in range(ROUNDS):
            self._offers.clear()
            for file, tree in trees.items():
                for function in (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)):
                    _FunctionReader(self, function, file).read()

    def held_by(self, field: str) -> str | None:
        """The setting whose squares or cards a field holds, if it plainly holds one kind."""
        return _only(self._held[field])

    def index_of(self, field: str) -> str | None:
        """The setting whose squares or cards a field has an entry for, if it plainly has."""
        return _only(self._indexed[field])

    def offered_at(self, file: str, line: int) -> Meaning | str | None:
        """What the move that is offered at a line stands for: a place, or a constant's name."""
        return _only(self._offers.get((file, line), ()))


def _parsed(file: str) -> ast.Module:
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:  # a notebook's cell may hold more than Python
        return ast.parse("")


def _only(found: Iterable[T]) -> T | None:
    distinct = set(found)
    return distinct.pop() if len(distinct) == 1 else None


class _FunctionReader:
    """Adds to the `Meanings` all that one function shows."""

    def __init__(self, meanings: Meanings, function: ast.FunctionDef, file: str) -> None:
        self.meanings, self.file, self.nodes = meanings, file, list(ast.walk(function))
        self.arguments = {argument.arg for argument in function.args.args}
        # What each variable is bound to: an expression, and whether to its items one by one
        self.bound: dict[str, list[tuple[ast.expr | None, bool]]] = defaultdict(list)
        plain = set[ast.expr]()
        for target, value, is_loop in self._bindings():
            if isinstance(target, ast.Name):
                self.bound[target.id].append((value, is_loop))
                plain.add(target)
        for node in self.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node not in plain:
                self.bound[node.id].append((None, False))
        self.used_as: dict[str, set[str]] = defaultdict(set)  # for variables that never change

    def _bindings(self) -> Iterator[tuple[ast.expr, ast.expr, bool]]:
        for node in self.nodes:
            match node:
                case ast.For(target, items) | ast.comprehension(target, items):
                    yield from _loop_bindings(target, items)
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                    yield from ((t, v, False) for t, v in zip(targets, values, strict=False))
                case ast.Assign([target], value) | ast.NamedExpr(target, value):
                    yield target, value, False

    def read(self) -> None:
        """Note each use of a square or a card, and then each field and move that one goes into."""
        for node in self.nodes:
            for place, setting in self._places(node):
                self._note(place, setting)
        held, indexed = self.meanings._held, self.meanings._indexed
        for target, value, is_loop in self._bindings():
            if not is_loop and not isinstance(target, ast.Name):
                self._add(held, self._field(target), self._setting(value))
                if isinstance(value, ast.ListComp):
                    self._add(held, self._field(target), self._setting_of_items(value))
        for node in self.nodes:
            match node:
                case ast.Subscript(row, index):
                    self._add(indexed, self._field(row), self._setting(index))
                case ast.Call(ast.Attribute(ast.Name("moves"), "add"), [move]):
                    offers = self.meanings._offers.setdefault((self.file, node.lineno), [])
                    offers.append(self._move(move))
                case ast.Call(ast.Attribute(pile, "fill"), [ast.Attribute(ast.Name(), setting)]):
                    self._add(held, self._field(pile), setting)
                case ast.Call(ast.Attribute(pile, method), [item, *_]) if method in TAKES_AN_ITEM:
                    self._add(held, self._field(pile), self._setting(item))
                case ast.Call(ast.Attribute(pile, method), [other, *_]) if method in SHARES_ITEMS:
                    for one, two in (pile, other), (other, pile):
                        self._add(held, self._field(one), self.meanings.held_by(self._field(two)))

    @staticmethod
    def _add(found: dict[str, set[str]], field: str, setting: str | None) -> None:
        if field and setting:
            found[field].add(setting)

    def _places(self, node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
        """The expressions that a node uses as a card or a square, each with its setting."""
        match node:
            case ast.Subscript(ast.Attribute(ast.Name("rules"), key), card) if (
                key in self.meanings.cards
            ):
                yield card, key
            case ast.Call(ast.Attribute(_, "choose"), [_, ast.Constant(str(question)), row, *_]):
                if (setting := self.meanings.questions.get(question)) and self._field(row):
                    yield ast.Subscript(row, ast.Constant(0)), setting
            case ast.Call(ast.Attribute(pile, "remove"), [ast.Name() as item]):
                if setting := self.meanings.held_by(self._field(pile)):
                    yield item, setting
            case ast.Subscript(ast.Attribute(board, "neighbours" | "names"), square):
                if setting := self._board(board):
                    yield square, setting
            case ast.Call(ast.Attribute(board, method), squares) if method in TAKES_SQUARES:
                if setting := self._board(board):
                    yield from ((square, setting) for square in squares)

    def _note(self, place: ast.expr, setting: str) -> None:
        """Note that an expression is a card or a square, and so is whatever it was read from."""
        if not isinstance(place, ast.Name):
            self._add(self.meanings._held, self._field(place), setting)
        elif len(bound := self.bound[place.id]) + (place.id in self.arguments) == 1:
            self.used_as[place.id].add(setting)
            if bound and (source := bound[0][0]):
                self._add(self.meanings._held, self._field(source), setting)

    def _board(self, node: ast.expr) -> str | None:
        match self._followed(node):
            case ast.Attribute(ast.Name("rules"), key) if key in self.meanings.boards:
                return key
        return None

    def _followed(self, node: ast.expr) -> ast.expr:
        """The expression that a variable stands for, if it has just one; or else this node."""
        if isinstance(node, ast.Name) and node.id not in self.arguments:
            match self.bound[node.id]:
                case [(ast.Attribute() | ast.Subscript() as value, False)]:
                    return value
        return node

    def _field(self, node: ast.expr) -> str:
        """The field of the state that an expression is, or takes an item from; empty if none."""
        match node:
            case ast.Name() if (value := self._followed(node)) is not node:
                return self._field(value) if node.id not in _names_in(value) else ""
            case ast.Subscript(row) | ast.Attribute(
                ast.Attribute() | ast.Subscript() as row, "pile" | "discards"
            ):
                return self._field(row)
            case ast.Call(ast.Attribute(pile, method)) if method in GIVES_AN_ITEM:
                return self._field(pile)
            case ast.Attribute(owner, field) if "rules" not in _names_in(self._followed(owner)):
                return field
        return ""

    def _setting(self, node: ast.expr | None, depth: int = ROUNDS) -> str | None:
        """The setting whose square or card an expression is, if that is plain."""
        match node:
            case None:
                return None
            case ast.Name(name) if self.used_as[name] or name in self.arguments or not depth:
                return _only(self.used_as[name])
            case ast.Name(name):
                each = (
                    self._setting_of_items(value)
                    if is_loop and value
                    else self._setting(value, depth - 1)
                    for value, is_loop in self.bound[name]
                )
                return _only(each)
            case ast.Call(ast.Attribute(ast.Attribute(_, key), "find")) if (
                key in self.meanings.cards
            ):
                return key
            case ast.Call(ast.Attribute(_, "choose"), [_, ast.Constant(str(question)), *_]):
                return self.meanings.questions.get(question)
            case ast.Call(ast.Attribute(board, method)) if method in GIVES_A_SQUARE:
                return self._board(board)
            case ast.Call(ast.Attribute(_, "below"), [size]):
                return self._counted(size)
        return self.meanings.held_by(self._field(node))

    def _setting_of_items(self, items: ast.expr, depth: int = ROUNDS) -> str | None:
        match self._followed(items):
            case ast.Call(ast.Name("sorted" | "list" | "set" | "reversed"), [inner]):
                return self._setting_of_items(inner, depth)
            case ast.ListComp(ast.Name(name), [loop, *_]) | ast.SetComp(ast.Name(name), [loop, *_]):
                own = (
                    value
                    for target, value, _ in _loop_bindings(loop.target, loop.iter)
                    if _names_in(target) == {name}
                )
                return _only(self._setting_of_items(each, depth) for each in own)
            case ast.Name(name) if depth and self.bound[name] and name not in self.arguments:
                filled = (each for each in self.bound[name] if not _is_empty(each[0]))
                return _only(
                    None if is_loop or not value else self._setting_of_items(value, depth - 1)
                    for value, is_loop in filled
                )
            case ast.Call(ast.Name("range"), [size]):
                return self._counted(size)
            case ast.Subscript(ast.Attribute(board, "neighbours" | "groups")) if self._board(board):
                return self._board(board)
        return self.meanings.held_by(self._field(items))

    def _counted(self, size: ast.expr) -> str | None:
        """The setting whose number of squares or cards an expression is."""
        match self._followed(size):
            case ast.Attribute(board, "size"):
                return self._board(board)
            case ast.Call(ast.Name("len"), [ast.Attribute(ast.Name("rules"), key)]):
                return key if key in self.meanings.cards else None
        return None

    def _move(self, move: ast.expr) -> Meaning | str | None:
        """What an offered move stands for. An offset must be a number that is written out."""
        match move:
            case ast.Name(name) | ast.Attribute(ast.Name(), name) if name.isupper():
                return name.lower().replace("_", " ")
            case ast.BinOp(ast.Constant(int(offset)), ast.Add(), place) | ast.BinOp(
                place, ast.Add(), ast.Constant(int(offset))
            ):
                return Meaning(setting, offset) if (setting := self._setting(place)) else None
        return Meaning(setting) if (setting := self._setting(move)) else None


def _loop_bindings(target: ast.expr, items: ast.expr) -> Iterator[tuple[ast.expr, ast.expr, bool]]:
    match target, items:
        case ast.Tuple([place, _]), ast.Call(ast.Name("enumerate"), [inner]):
            size = ast.Call(ast.Name("len"), [inner], [])
            yield place, ast.Call(ast.Name("range"), [size], []), True
        case _:
            yield target, items, True


def _is_empty(node: ast.expr | None) -> bool:
    return node is not None and ast.unparse(node) in ("[]", "set()", "list()")


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
