"""Refusing the statements that cannot compile, in a way that lets the rest be checked too."""

import ast
from typing import Any

from ..language.constants import NO_TEXT
from ..language.storage import NO_GLOBALS
from .draft import Draft
from .trees import assigned, at, name_bound_by, nodes_in

NO_TRY = "`try` cannot be compiled; test with `if` first"
NO_WITH = "`with` cannot be compiled; do this outside the rules, as in `prepare`"
NO_YIELD = "`yield` cannot be compiled; put the items in a list, and return that"
NO_DEL = "`del` cannot be compiled for a variable or a field; leave it out, or assign a new value"
NOT_AT_THE_TOP = "move this {} to the top of the file"
NO_PATTERN = "this pattern cannot be compiled; match on a plain value, or use `if`"


class Refuser(ast.NodeTransformer):
    """Puts a refusal in the place of each such statement, and drops the messages of errors."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.outside = {*draft.function.__code__.co_freevars}  # variables that may not change
        self.outside.update(*(each.names for each in nodes_in(draft.tree, ast.Global)))
        for name in self.outside:
            draft.owners.pop(name, None)

    def visit(self, node: Any) -> Any:
        """Rewrite a node, and all inside it."""
        match node:
            case ast.Raise():
                return at(node, ast.Raise(self.draft.global_for(node, ValueError)))
            case ast.Assert():
                node.msg = None
            case ast.FunctionDef() if yields := _own_yields(node):
                node.body = [at(yields[0], ast.Return(self.draft.refusal(yields[0], NO_YIELD)))]
            case ast.Try() | ast.TryStar():
                return self._refused(node, NO_TRY, *node.body, *node.orelse, *node.finalbody)
            case ast.With():
                return self._refused(node, NO_WITH, *node.body)
            case ast.Import() | ast.ImportFrom():
                names = [(each.asname or each.name).partition(".")[0] for each in node.names]
                return self._refused_names(node, NOT_AT_THE_TOP.format("import"), names)
            case ast.ClassDef():
                return self._refused_names(node, NOT_AT_THE_TOP.format("class"), [node.name])
            case ast.Delete(targets) if not all(isinstance(t, ast.Subscript) for t in targets):
                return self._refused(node, NO_DEL)
            case ast.Assign() | ast.AugAssign() if self.outside & set(
                map(name_bound_by, ast.walk(node))
            ):
                return self._refused(node, NO_GLOBALS)
            case ast.Match() if odd := nodes_in(
                node, ast.MatchSequence | ast.MatchMapping | ast.MatchClass
            ):
                return self._refused(odd[0], NO_PATTERN)
            case ast.JoinedStr():
                return self.draft.refusal(node, NO_TEXT)
        return self.generic_visit(node)

    def _refused(self, node: ast.AST, cause: str, *kept: ast.stmt) -> list[Any]:
        block: Any = self.generic_visit(ast.Module(list(kept), []))
        return [
            at(node, ast.Expr(self.draft.refusal(node, cause))),
            *block.body,
        ]

    def _refused_names(self, node: ast.AST, cause: str, names: list[str]) -> list[ast.stmt]:
        return [at(node, assigned(name, self.draft.refusal(node, cause))) for name in names]


def _own_yields(function: ast.FunctionDef) -> list[Any]:
    kinds = ast.Yield | ast.YieldFrom
    inner = nodes_in(nodes_in(function.body, ast.FunctionDef), kinds)
    return [each for each in nodes_in(function, kinds) if each not in inner]
