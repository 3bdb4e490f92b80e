"""Rewriting a function, as a syntax tree, in the small part of Python that Numba reads well.

Each step keeps the author's line numbers.
"""

import ast
import dis
import re
from types import CodeType, FunctionType
from typing import Any

from .closures import Lifter
from .displays import DisplayMaker
from .draft import Draft
from .generators import move_generators_to_their_uses
from .loops import LoopMaker
from .names import Renamer
from .refusals import Refuser
from .source import function_from, tree_of
from .trees import bound_in

# The steps of bytecode that show that there may be something to rewrite
TELLTALES = re.compile(
    r"BUILD_(LIST|SET|MAP|CONST_KEY_MAP)|\w+_SLICE|UNPACK_EX|DELETE_\w+|STORE_(GLOBAL|DEREF)"
    r"|IMPORT_NAME|FORMAT_\w+|MATCH_\w+|YIELD_VALUE|CALL_FUNCTION_EX"
)


def rewritten(function: FunctionType) -> FunctionType | None:
    """A function that does the same and can be compiled; or itself, if it has nothing to rewrite.

    It gives None if its source cannot be read. Each further function has the original's
    code as what it is `part_of`, so that a fault there is told at the author's line.
    """
    if not _may_need_rewriting(function.__code__):
        return function
    if not (tree := tree_of(function)):
        return None
    draft = Draft(function, tree)
    _rewrite(draft)
    scope = function.__globals__ | draft.globals
    for each in *draft.lifted, *draft.loops:
        made: Any = function_from(each, function, scope)
        made.part_of, made.is_a_loop = function.__code__, each in draft.loops
        _give_defaults(made, each.args)
        scope[each.name] = made
    return function_from(tree, function, scope)


def _rewrite(draft: Draft) -> None:
    tree, refuser = draft.tree, Refuser(draft)
    tree.decorator_list, tree.returns = [], None
    tree.args.defaults, tree.args.kw_defaults = [], [None] * len(tree.args.kwonlyargs)
    refuser.visit(tree)
    draft.owners |= dict.fromkeys(bound_in(tree) - refuser.outside, tree)
    renamer = Renamer(draft)
    tree.body = list(map(renamer.visit, tree.body))
    Lifter(draft, renamer.shared).lift()
    for each in tree, *draft.lifted:
        move_generators_to_their_uses(each)
        each.body = list(map(LoopMaker(draft).visit, each.body))
    for each in tree, *draft.lifted, *draft.loops:
        header, each.args = each.args, ast.arguments([], [], None, [], [], None, [])
        DisplayMaker(draft).visit(each)
        each.args = header


def _give_defaults(function: FunctionType, arguments: ast.arguments) -> None:
    """Work out an inner function's defaults, which are constants, or else it has been refused."""

    def value_of(default: ast.expr) -> Any:
        try:
            return eval(ast.unparse(default), function.__globals__)
        except NameError:
            return None

    pairs = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    function.__defaults__ = tuple(map(value_of, arguments.defaults))
    function.__kwdefaults__ = {each.arg: value_of(default) for each, default in pairs if default}


def _may_need_rewriting(code: CodeType) -> bool:
    """A quick test, so that most functions' files are never parsed."""
    # The keywords of a call are a tuple of names among the constants.
    keywords = {name for each in code.co_consts if isinstance(each, tuple) for name in each}
    return (
        any(isinstance(each, CodeType | slice | frozenset) for each in code.co_consts)
        or not {"map", "filter", "next"}.isdisjoint(code.co_names)
        or any(isinstance(name, str) and name.isidentifier() for name in keywords)
        or bool(code.co_exceptiontable)
        or any(TELLTALES.fullmatch(dis.opname[step]) for step in set(code.co_code[::2]))
    )
