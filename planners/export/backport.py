"""Rewrites, as a bundle loads, what its modules say in ways that Python 3.8 to 3.10 do not know.

Contest servers are often that old. This covers what the built-in players use, not all of Python 3.11.
"""

import __future__

import ast
from functools import lru_cache
from typing import Any


class Backport(ast.NodeTransformer):
    """Rewrites a module for an older Python. Its annotations are left unevaluated, so they need no change."""

    GENERICS = frozenset({"tuple", "list", "dict", "set", "frozenset", "Callable", "Mapping", "Sequence"})
    MARKS = frozenset({"Annotated", "KW_ONLY", "Self"})  # which only annotations use

    def __init__(self, version: tuple[int, ...]) -> None:
        self.dicts_join = version >= (3, 9)  # by the operator |
        self.stand_ins = {"cache": lru_cache(None), "pairwise": self.pairwise}

    def run(self, source: str, filename: str, namespace: dict[str, Any]) -> None:
        tree = ast.fix_missing_locations(self.visit(ast.parse(source, filename)))
        namespace.update(self.stand_ins)
        namespace.update(_join=self.join, _join_in_place=self.join_in_place, _bit_count=self.bit_count)
        lazy_annotations = __future__.annotations.compiler_flag
        exec(compile(tree, filename, "exec", lazy_annotations, dont_inherit=True), namespace)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        node.names = [each for each in node.names if each.name not in {*self.MARKS, *self.stand_ins}]
        return node if node.names else ast.Pass()

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.Pass() if getattr(node.annotation, "id", None) in self.MARKS else self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        if node.bases and getattr(node.bases[0], "id", None) == "NamedTuple":
            del node.bases[1:]  # Generic
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if (name := getattr(node.value, "id", None)) in self.MARKS:
            return ast.Name("object", ast.Load())
        return node.value if name in self.GENERICS else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        node.keywords = [each for each in node.keywords if each.arg not in ("kw_only", "slots")]
        self.generic_visit(node)
        if getattr(node.func, "id", None) == "zip":
            node.keywords = []  # strict
        if isinstance(node.func, ast.Attribute) and node.func.attr == "bit_count":
            return self.call("_bit_count", node.func.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self.dicts_join or not isinstance(node.op, ast.BitOr):
            return node
        return self.call("_join", node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if self.dicts_join or not isinstance(node.op, ast.BitOr):
            return node
        before = type(node.target)(**{**vars(node.target), "ctx": ast.Load()})
        joined = self.call("_join_in_place", before, node.value)
        return ast.copy_location(ast.Assign([node.target], joined), node)

    @staticmethod
    def call(function: str, *arguments: ast.expr) -> ast.Call:
        return ast.copy_location(ast.Call(ast.Name(function, ast.Load()), list(arguments), []), arguments[0])

    @staticmethod
    def join(left: Any, right: Any) -> Any:
        return {**left, **right} if type(left) is dict else left | right

    @staticmethod
    def join_in_place(left: Any, right: Any) -> Any:
        if type(left) is dict:
            left.update(right)
        else:
            left |= right
        return left

    @staticmethod
    def bit_count(number: int) -> int:
        return bin(number).count("1")

    @staticmethod
    def pairwise(items: Any) -> Any:
        items = list(items)
        return ((items[n - 1], items[n]) for n in range(1, len(items)))
