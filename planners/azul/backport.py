"""What the generic planners and their budgets need, beyond `Backport`, to load on the course's Python 3.8."""

import ast
from typing import Any

from planners.backport import Backport


class PlannerBackport(Backport):
    """Stands in for two newer functions, and drops the marks that only describe options."""

    MARKS = frozenset({"Annotated", "KW_ONLY"})

    def run(self, source: str, filename: str, namespace: dict[str, Any]) -> None:
        from functools import lru_cache  # here, since only this class's text travels

        self.stand_ins = {"cache": lru_cache(None), "pairwise": self.pairwise}
        namespace.update(self.stand_ins)
        super().run(source, filename, namespace)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        node.names = [each for each in node.names if each.name not in {*self.MARKS, *self.stand_ins}]
        return node if node.names else ast.Pass()

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.Pass() if getattr(node.annotation, "id", None) in self.MARKS else self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if getattr(node.value, "id", None) in self.MARKS:
            return ast.Name("object", ast.Load())
        return super().visit_Subscript(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        node.keywords = [each for each in node.keywords if each.arg not in ("kw_only", "slots")]
        return super().visit_Call(node)

    @staticmethod
    def pairwise(items: Any) -> Any:
        items = list(items)
        return ((items[n - 1], items[n]) for n in range(1, len(items)))
