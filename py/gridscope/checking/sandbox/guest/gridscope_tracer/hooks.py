"""Adds hooks to a module's loops, in memory. Every line keeps its number.

for move in moves:          try:
    push(move)                  for move in moves:
                                    __gridscope__.turn("day15.py:40")
                                    push(move)
                                else:
                                    __gridscope__.leave("day15.py:40")
                            finally:
                                __gridscope__.break_off("day15.py:40")

The body of a function or of the module is wrapped likewise, if its end is wanted.
"""

from __future__ import annotations

import ast
import builtins
from itertools import dropwhile
from types import CodeType
from typing import Callable

HOOK = "__gridscope__"  # With underscores at both ends, a class does not rename it.


def with_hooks(
    source: str | bytes,
    path: str,
    name: str,
    wants: Callable[[str, bool], bool],
    wants_end: Callable[[str], bool],
) -> CodeType:
    """`wants` is told each loop's name, and whether it may leave before a turn's work."""
    tree = _Hooks(name, wants, wants_end).visit(ast.parse(source, path))
    try:
        return compile(tree, path, "exec", dont_inherit=True)
    except SyntaxError:  # Python limits how deep blocks may nest, and we have added some.
        return compile(source, path, "exec", dont_inherit=True)


class _Hooks(ast.NodeTransformer):
    def __init__(
        self, file: str, wants: Callable[[str, bool], bool], wants_end: Callable[[str], bool]
    ) -> None:
        self._file, self._wants, self._wants_end = file, wants, wants_end

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.generic_visit(node)
        if self._wants_end(name := f"{self._file}:0"):
            _wrapped(node, name, "ends.call", "ends.back")
        if work := list(dropwhile(_must_stay_first, node.body)):
            # A generator may leave its loop after the run, when the builtin has gone.
            node.body.insert(-len(work), _statement(f"{HOOK} = {HOOK}", work[0]))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """What a compiler such as numba's is to translate can hold no hook."""
        is_compiled = any("jit" in ast.dump(decorator) for decorator in node.decorator_list)
        if is_compiled:
            return node
        self.generic_visit(node)
        name = f"{self._file}:{node.lineno}"
        if self._wants_end(name):
            return _wrapped(node, name, "ends.call", "ends.back")
        if _calls_itself_last(node) and self._wants(name, True):
            return _wrapped(node, name, "recur", "leave")
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        # In `while step(grid):` the work is in the test, so a turn starts before that.
        test_works = isinstance(node, ast.While) and _calls_their_code(node.test)
        may_leave = any(isinstance(n, (ast.Break, ast.Return)) for n in ast.walk(node.body[0]))
        may_leave = may_leave or any(isinstance(n, ast.Yield) for n in ast.walk(node))
        self.generic_visit(node)
        loop = f"{self._file}:{node.lineno}"
        if self._wants_end(loop):
            node.body.insert(0, _call("ends.turn", loop, node))
            return _with_finally([node], _call("ends.leave", loop, node))
        if not self._wants(loop, test_works or may_leave):
            return node
        turn = _call("turn", loop, node)
        if test_works and isinstance(node, ast.While):
            node.test = ast.copy_location(ast.BoolOp(ast.Or(), [turn.value, node.test]), node.test)
        else:
            node.body.insert(0, turn)
        node.orelse.insert(0, _call("leave", loop, node))
        return _with_finally([node], _call("break_off", loop, node))

    def visit_GeneratorExp(self, node: ast.GeneratorExp | ast.ListComp) -> ast.AST:
        """As in `sum(step(grid) for _ in range(100))`."""
        self.generic_visit(node)
        first, loop = node.generators[0], f"{self._file}:{node.lineno}"
        counts = getattr(getattr(first.iter, "func", None), "id", "") in ("range", "count")
        parts = (each for part in (node.elt, *first.ifs) for each in ast.walk(part))
        calls = [each for each in parts if isinstance(each, ast.Call) and _calls_their_code(each)]
        given = {getattr(each, "id", None) for call in calls for each in ast.walk(call)}
        repeats = calls and getattr(first.target, "id", None) not in given
        if counts and repeats and self._wants(loop, False):
            first.iter = _passing_through(f"over({loop!r})", [first.iter], first.iter)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """No loop that starts after an answer is printed can have made it."""
        self.generic_visit(node)
        if getattr(node.func, "id", None) == "print" and node.args:
            hook = _passing_through("printing()", node.args, node)
            node.args = [ast.copy_location(ast.Starred(hook, ast.Load()), node)]
        return node

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        return self.visit_GeneratorExp(node)

    def visit_While(self, node: ast.While) -> ast.AST:
        return self.visit_For(node)


def _calls_their_code(node: ast.AST) -> bool:
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    return any(not hasattr(builtins, getattr(call.func, "id", "")) for call in calls)


def _calls_itself_last(function: ast.FunctionDef) -> bool:
    """That is a loop by another name."""
    lasts = [each.value for each in ast.walk(function) if isinstance(each, ast.Return)]
    last = function.body[-1]
    while isinstance(last, ast.If):
        last = (last.orelse or last.body)[-1]
    lasts += [last.value] if isinstance(last, ast.Expr) else []
    called = (each.func for each in lasts if isinstance(each, ast.Call))
    return any(getattr(each, "id", None) == function.name for each in called)


def _wrapped(node: ast.Module | ast.FunctionDef, name: str, first: str, last: str) -> ast.AST:
    if work := list(dropwhile(_must_stay_first, node.body)):
        before, after = (_call(hook, name, work[0]) for hook in (first, last))
        node.body[-len(work) :] = before, _with_finally(work, after)
    return node


def _must_stay_first(statement: ast.stmt) -> bool:
    """A docstring, or an import from the future."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _with_finally(body: list[ast.stmt], last: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Try(body, [], [], [last]), body[0])


def _call(method: str, name: str, beside: ast.AST) -> ast.Expr:
    statement = _statement(f"{HOOK}.{method}({name!r})", beside)
    assert isinstance(statement, ast.Expr)
    return statement


def _passing_through(call: str, values: list[ast.expr], beside: ast.AST) -> ast.Call:
    """A hook that is given these values too, and gives them back."""
    nodes = ast.walk(_statement(f"{HOOK}.{call}", beside))
    hook = next(each for each in nodes if isinstance(each, ast.Call))
    hook.args += values
    return hook


def _statement(code: str, beside: ast.AST) -> ast.stmt:
    (statement,) = ast.parse(code).body
    for node in ast.walk(statement):
        ast.copy_location(node, beside)
    return statement
