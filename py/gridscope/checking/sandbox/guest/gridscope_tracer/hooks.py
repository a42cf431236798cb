"""Adds hooks to a module's loops, in memory. Every line keeps its number.

for move in moves:          try:
    push(move)                  for move in moves:
                                    __gridscope__.turn("day15.py:40")
                                    push(move)
                            finally:
                                __gridscope__.leave("day15.py:40")
"""

from __future__ import annotations

import ast
from types import CodeType
from typing import Callable

HOOK = "__gridscope__"  # With underscores at both ends, a class does not rename it.


def with_hooks(
    source: str | bytes, path: str, name: str, wants: Callable[[str, bool], bool]
) -> CodeType:
    """`wants` is told each loop's name, and whether it may leave before a turn's work."""
    tree = _Hooks(name, wants).visit(ast.parse(source, path))
    try:
        return compile(tree, path, "exec", dont_inherit=True)
    except SyntaxError:  # Python limits how deep blocks may nest, and we have added some.
        return compile(source, path, "exec", dont_inherit=True)


class _Hooks(ast.NodeTransformer):
    def __init__(self, file: str, wants: Callable[[str, bool], bool]) -> None:
        self._file, self._wants = file, wants

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """What a compiler such as numba's is to translate can hold no hook."""
        is_compiled = any("jit" in ast.dump(decorator) for decorator in node.decorator_list)
        return node if is_compiled else self.generic_visit(node)

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        leaves_early = any(isinstance(n, (ast.Break, ast.Return)) for n in ast.walk(node.body[0]))
        self.generic_visit(node)
        loop = f"{self._file}:{node.lineno}"
        if not self._wants(loop, leaves_early):
            return node
        node.body.insert(0, _call("turn", loop, node))
        return ast.copy_location(ast.Try([node], [], [], [_call("leave", loop, node)]), node)

    def visit_While(self, node: ast.While) -> ast.AST:
        return self.visit_For(node)


def _call(method: str, loop: str, beside: ast.AST) -> ast.stmt:
    (statement,) = ast.parse(f"{HOOK}.{method}({loop!r})").body
    for node in ast.walk(statement):
        ast.copy_location(node, beside)
    return statement
