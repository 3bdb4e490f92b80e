"""Finding, in a module's source, what it takes from Numba's internals."""

import ast
import dis
import inspect
from types import ModuleType

import numba

PUBLIC = "numba", "numba.cuda", "numba.extending"
# What native/ calls the objects that Numba hands to it
NUMBAS_OBJECTS = {
    *("context", "typing_context", "targetctx", "typingctx", "call_conv", "config"),
    *("state", "func_ir", "func_id", "fndesc", "dispatcher", "compile_result", "cpu_target"),
}
NOT_NUMBAS = {
    "_type_",
    "_length_",
    "_fields",
    "_field_defaults",
    "_replace",
}  # ctypes, named tuples


def internals_in(source, scope):
    """The names that docs/compiler.md must list for this source, whose globals are `scope`."""
    tree = ast.parse(source)
    return _imported(tree, scope) | _attributes(tree) | _inherited(tree, scope)


def _is_numbas(module):
    return module.partition(".")[0] == "numba"


def _is_internal(module):
    return _is_numbas(module) and module not in PUBLIC


def _nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def _owner(attribute):
    """The name before the last dot."""
    return getattr(attribute.value, "id", None) or getattr(attribute.value, "attr", None)


def _imported(tree, scope):
    """The names from internal modules, whether they are imported or looked up in the module."""
    found, modules = set(), {}
    for node in _nodes(tree, ast.Import):
        found |= {each.name for each in node.names if _is_internal(each.name)}
    for node in _nodes(tree, ast.ImportFrom):
        for each in node.names if _is_numbas(node.module or "") else ():
            is_module = isinstance(scope.get(each.asname or each.name), ModuleType)
            if is_module and node.module != "numba.extending":
                if _is_internal(f"{node.module}.{each.name}"):
                    modules[each.asname or each.name] = each.name
            elif _is_internal(node.module) or each.name.startswith("_"):
                found.add(each.name)
    for node in _nodes(tree, ast.Attribute):
        if _owner(node) in modules:
            found.add(f"{modules[_owner(node)]}.{node.attr}")
        elif _owner(node) == "numba" and node.attr not in (*numba.__all__, "cuda", "extending"):
            found.add(f"numba.{node.attr}")
    return found - {f"types.{name}" for name in numba.types.__all__}


def _attributes(tree):
    """The members of what Numba hands to us, and any other object's private members."""
    found = set()
    for node in _nodes(tree, ast.Attribute):
        is_private = node.attr.startswith("_") and not node.attr.startswith("__")
        if _owner(node) in NUMBAS_OBJECTS:
            found.add(f"{_owner(node)}.{node.attr}")
        elif is_private and _owner(node) != "self" and node.attr not in NOT_NUMBAS:
            found.add(node.attr)
    return found


def _inherited(tree, scope):
    """In a subclass of one of Numba's classes: what it overrides, and what it takes from `self`."""
    found = set()
    for node in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        classes = scope[node.name].__mro__
        if numbas := [each for each in classes if _is_numbas(each.__module__)]:
            written = {each.name for each in _nodes(node, ast.FunctionDef)}
            written |= {each.id for each in _nodes(node, ast.Name)} & vars(classes[0]).keys()
            overridden = {name for name in written if any(name in vars(n) for n in numbas)}
            used = {each.attr for each in _nodes(node, ast.Attribute) if _owner(each) == "self"}
            used -= {name for each in classes if each not in numbas for name in _own_members(each)}
            names = (name for name in overridden | used if not name.startswith("__"))
            found |= {f"{numbas[0].__name__}.{name}" for name in names}
    return found


def _own_members(kind):
    """Those that a class defines, or sets as an instance is made."""
    makers = filter(inspect.isfunction, map(vars(kind).get, ("__init__", "init")))
    steps = (step for maker in makers for step in dis.get_instructions(maker))
    return {*vars(kind), *(step.argval for step in steps if step.opname == "STORE_ATTR")}
