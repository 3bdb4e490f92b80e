"""Moving a generator that has been given a name to the one place where it is used.

Only its first `in` is worked out where it was made, as in Python.
"""

import ast
from typing import Any

from .trees import COMPREHENSIONS, assigned, at, name_bound_by, named, nodes_in


def move_generators_to_their_uses(function: ast.FunctionDef) -> None:
    """Move each that is used just once, later in its own block and in no further loop."""
    for block in (
        steps
        for node in ast.walk(function)
        for _, steps in ast.iter_fields(node)
        if isinstance(steps, list)
    ):
        for place, step in enumerate(block):
            match step:
                case ast.Assign([ast.Name(name)], ast.GeneratorExp() as items) if not nodes_in(
                    items.generators[0].iter, ast.GeneratorExp
                ):
                    uses = [each for each in nodes_in(function, ast.Name) if each.id == name]
                    if len(uses) == 2 and _is_run_once(
                        use := next(u for u in uses if u is not step.targets[0]), block[place + 1 :]
                    ):
                        first = items.generators[0]
                        block[place] = at(step, assigned(name, first.iter))
                        first.iter = at(step, named(name))
                        _Replacer(use, items).visit(function)


def _is_run_once(use: ast.Name, steps: list[Any]) -> bool:
    def inside(loop: Any) -> list[Any]:
        head = loop.iter if isinstance(loop, ast.For) else getattr(loop, "generators", [loop])[0]
        once = nodes_in(getattr(head, "iter", head), ast.Name) if head is not loop else []
        return [each for each in nodes_in(loop, ast.Name) if each not in once]

    loops = nodes_in(steps, (ast.For, ast.While, *COMPREHENSIONS))
    return (
        not name_bound_by(use)
        and use in nodes_in(steps, ast.Name)
        and not any(use in inside(each) for each in loops)
    )


class _Replacer(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> Any:
        """Put the new node in the old one's place."""
        return self.new if node is self.old else self.generic_visit(node)
