"""The textbook's procedures in both logics, as `logic trace`, the prompt and the workbench run them."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from kb import KB, Formula
from kb.output.documents import Document, Paragraph, notation
from kb.textbook.errors import Stopped
from kb.textbook.traces import Search, Walk, verdict

if TYPE_CHECKING:
    from kb import FolKB


class Method(NamedTuple):
    """Each procedure is named by its module and its function, so that only the one in use is loaded."""

    title: str
    propositional: str
    first_order: str | None = None
    options: tuple[str, ...] = ()
    seeks_a_model: bool = False  # then it needs no query
    has_graph: bool = False

    def procedure(self, kb: "KB | FolKB") -> Callable[..., Any] | None:
        if (path := self.propositional if isinstance(kb, KB) else self.first_order) is None:
            return None
        module, _, name = f"kb.textbook.{path}".rpartition(".")
        function: Callable[..., Any] = getattr(import_module(module), name)
        return function


METHODS = {
    "tt": Method("TT-Entails?", "model_checking.ModelChecking"),
    "resolution": Method(
        "Resolution",
        "pl_resolution.pl_resolution",
        "first_order.fol_resolution.fol_resolution",
        ("max_clauses", "successful"),
    ),
    "dpll": Method("DPLL", "dpll.dpll", seeks_a_model=True, has_graph=True),
    "walksat": Method("WalkSAT", "walksat.walksat", options=("seed", "max_flips", "p"), seeks_a_model=True),
    "forward": Method(
        "Forward chaining",
        "pl_fc_entails.forward_chain",
        "first_order.fol_fc_ask.fol_fc_ask",
        ("limit", "successful"),
        has_graph=True,
    ),
    "backward": Method(
        "Backward chaining",
        "backward_chaining.backward_chain",
        "first_order.fol_bc_ask.fol_bc_ask",
        ("limit", "successful", "depth_first", "max_steps"),
        has_graph=True,
    ),
}


class Run(NamedTuple):
    method: Method
    query: Formula | None
    trace: Any
    seed: int | None
    stopped: Stopped | None  # if so, the trace is the work so far

    @property
    def entailed(self) -> bool | None:
        """A model of the sentences and the negated query is a counterexample. Giving up shows nothing."""
        trace: Search | Walk = self.trace
        return None if self.query is None or trace.gave_up else not trace

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"query": None if self.query is None else str(self.query), "seed": self.seed}
        if self.method.seeks_a_model:
            data["entailed"] = self.entailed
        return data | {"finished": self.stopped is None, **self.trace.to_dict()}

    def document(self) -> Document:
        """A search for a model also says what is searched for, and what the outcome means for the query."""
        work: Document = self.trace.document()
        if not self.method.seeks_a_model:
            return work
        aim = "Search for a model of the sentences"
        aim += "" if self.query is None else f" and {notation(~self.query)}"
        aim += "" if self.seed is None else f", with seed {self.seed}"
        meaning = [] if self.query is None else [Paragraph(verdict(self.query, self.entailed))]
        return Document(Paragraph(aim), work, *meaning)


def run(method: Method, kb: "KB | FolKB", query: Formula | None, **options: Any) -> Run:
    """Run a method that the KB's logic has. Options that it does not take, or that are None, are left out."""
    procedure = method.procedure(kb)
    assert procedure is not None
    taken = {name: options[name] for name in method.options if options.get(name) is not None}
    denial: Formula | list[Formula] = [] if query is None else ~query
    try:
        trace, stopped = (
            procedure(kb, denial if method.seeks_a_model else query, timeout=kb.timeout, **taken),
            None,
        )
    except Stopped as error:
        trace, stopped = error.trace, error
    return Run(method, query, trace, taken.get("seed"), stopped)
