"""Logic: formulas, and knowledge bases that say what follows from them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kb.answer import Answer, Verdict
from kb.base import KB
from kb.errors import ParseError
from kb.formula import FALSE, TRUE, And, Atom, Formula, Iff, Implies, Not, Or, Xor
from kb.proofs.proof import Proof
from kb.syntax.parser import parse
from kb.syntax.sentences import at_least, at_most, exactly, from_sympy

if TYPE_CHECKING:
    from kb.explaining.step import Explanation
    from kb.files.sympy_bridge import minimal_cnf, minimal_dnf, to_sympy
    from kb.fol.base import FolKB
    from kb.properties import equivalent, is_satisfiable, is_valid
    from kb.textbook.backward_chaining import backward_chain
    from kb.textbook.cnf_stages import cnf_stages, dnf_stages
    from kb.textbook.dpll import dpll
    from kb.textbook.first_order.cnf_stages import fol_cnf_stages
    from kb.textbook.first_order.fol_bc_ask import fol_bc_ask
    from kb.textbook.first_order.fol_fc_ask import fol_fc_ask
    from kb.textbook.first_order.fol_resolution import fol_resolution
    from kb.textbook.first_order.unify import unify
    from kb.textbook.pl_fc_entails import forward_chain
    from kb.textbook.pl_resolution import pl_resolution, pl_resolve
    from kb.textbook.pl_true import pl_true
    from kb.textbook.satplan import at, satplan
    from kb.textbook.truth_table import truth_table
    from kb.textbook.tt_entails import tt_entails
    from kb.textbook.walksat import walksat
    from kb.translations import compare

__version__ = "0.2.0"

_ON_FIRST_USE = {  # each name's module
    "Explanation": "explaining.step",
    "FolKB": "fol.base",
    "fol_cnf_stages": "textbook.first_order.cnf_stages",
    "fol_bc_ask": "textbook.first_order.fol_bc_ask",
    "fol_fc_ask": "textbook.first_order.fol_fc_ask",
    "fol_resolution": "textbook.first_order.fol_resolution",
    "unify": "textbook.first_order.unify",
    "compare": "translations",
    "equivalent": "properties",
    "is_satisfiable": "properties",
    "is_valid": "properties",
    "minimal_cnf": "files.sympy_bridge",
    "minimal_dnf": "files.sympy_bridge",
    "to_sympy": "files.sympy_bridge",
    "backward_chain": "textbook.backward_chaining",
    "cnf_stages": "textbook.cnf_stages",
    "dnf_stages": "textbook.cnf_stages",
    "dpll": "textbook.dpll",
    "forward_chain": "textbook.pl_fc_entails",
    "pl_resolution": "textbook.pl_resolution",
    "pl_resolve": "textbook.pl_resolution",
    "pl_true": "textbook.pl_true",
    "at": "textbook.satplan",
    "satplan": "textbook.satplan",
    "truth_table": "textbook.truth_table",
    "tt_entails": "textbook.tt_entails",
    "walksat": "textbook.walksat",
}

__all__ = [
    "FALSE",
    "KB",
    "TRUE",
    "And",
    "Answer",
    "Atom",
    "Explanation",
    "FolKB",
    "Formula",
    "Iff",
    "Implies",
    "Not",
    "Or",
    "ParseError",
    "Proof",
    "Verdict",
    "Xor",
    "at",
    "at_least",
    "at_most",
    "backward_chain",
    "cnf_stages",
    "compare",
    "dnf_stages",
    "dpll",
    "equivalent",
    "exactly",
    "fol_bc_ask",
    "fol_cnf_stages",
    "fol_fc_ask",
    "fol_resolution",
    "forward_chain",
    "from_sympy",
    "is_satisfiable",
    "is_valid",
    "minimal_cnf",
    "minimal_dnf",
    "parse",
    "pl_resolution",
    "pl_resolve",
    "pl_true",
    "satplan",
    "to_sympy",
    "truth_table",
    "tt_entails",
    "unify",
    "walksat",
]


def _load(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'kb' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"kb.{_ON_FIRST_USE[name]}"), name)
    return value


if not TYPE_CHECKING:  # a type checker that saw this would accept any misspelt name
    __getattr__ = _load


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
