"""The clauses that a student may get from a sentence.

They come from the checker's normal form, and not from the prover's clausifier, whose faults would then hide.
"""

from contextlib import suppress
from itertools import product

from kb.clauses.rewriting import check_size, eliminate_iff, write_out
from kb.formula import And, Constant, Formula, Iff, Not, Or
from kb.grading.clauses import Clause, as_clause, atom_of, without_trivial
from kb.grading.steps import remembered
from kb.proofs.checker.conversion import normal_form
from kb.syntax.first_order.formulas import Exists, ForAll, Quantifier, free_variables
from kb.syntax.first_order.terms import Substitution, substitute, variables

OURS = "\0"  # begins our own new symbols, so that none is a name in the exercise or the proof


class Conversion:
    """One set of clauses for a sentence. Its tautologies are kept."""

    def __init__(self, clauses: list[Clause], inner: dict[str, set[str]]) -> None:
        self.clauses = [*map(without_trivial, clauses)]
        self.inner = inner  # the universal variables that each Skolem symbol is chosen before
        self._index: dict[frozenset[tuple[bool, str]], list[Clause]] = {}
        for clause in self.clauses:
            self._index.setdefault(_signed_predicates(clause), []).append(clause)

    def like(self, clause: Clause) -> list[Clause]:
        """List the clauses that have the same predicates with the same signs."""
        return self._index.get(_signed_predicates(clause), [])


def _signed_predicates(clause: Clause) -> frozenset[tuple[bool, str]]:
    return frozenset((positive, atom[0]) for positive, atom in clause)


@remembered
def conversions(sentence: Formula) -> list[Conversion]:
    """Convert a sentence with and without miniscoping, and with both ways to remove <=>.

    The list is empty if the sentence has too many clauses.
    """
    if (clause := as_clause(sentence)) is not None:
        return [Conversion([clause], {})]
    found: dict[Formula, Conversion] = {}
    with suppress(ValueError, RecursionError):
        plain = write_out(sentence)
        has_iff = any(isinstance(part, Iff) for part in plain.parts())
        has_quantifier = any(isinstance(part, Quantifier) for part in plain.parts())
        for form in [plain, eliminate_iff(plain)] if has_iff else [plain]:
            for miniscope in [False, True] if has_quantifier else [False]:
                if (normal := normal_form(form, True, miniscope)) not in found:
                    found[normal] = _skolemised(normal, f"{OURS}{len(found)}")
    return [*found.values()]


def _skolemised(normal: Formula, prefix: str) -> Conversion:
    """Standardise the variables apart, Skolemise, and distribute | over &."""
    used, inner = set(free_variables(normal)), dict[str, set[str]]()

    def clauses(part: Formula, theta: Substitution, skolems: tuple[str, ...]) -> list[Clause]:
        match part:
            case ForAll():
                name = part.variable
                while name in used:
                    name += "'"
                used.add(name)
                for skolem in skolems:
                    inner[skolem].add(name)
                return clauses(part.body, theta | {part.variable: name}, skolems)
            case Exists():
                inner[skolem := f"{prefix} {len(inner)}"] = set()
                arguments = variables(theta.get(name, name) for name in free_variables(part))
                return clauses(part.body, theta | {part.variable: (skolem, *arguments)}, (*skolems, skolem))
            case Constant():
                return [] if part.value else [()]
            case And():
                every = [clause for operand in part.operands for clause in clauses(operand, theta, skolems)]
                check_size(sum(map(len, every)))
                return every
            case Or():
                return _distributed([clauses(operand, theta, skolems) for operand in part.operands])
            case Not():
                return [((False, substitute(theta, atom_of(part.operands[0]))),)]
        return [((True, substitute(theta, atom_of(part))),)]

    return Conversion(clauses(normal, {}, ()), inner)


def _distributed(disjuncts: list[list[Clause]]) -> list[Clause]:
    count, size = 1, 0
    for clauses in disjuncts:
        count, size = count * len(clauses), size * len(clauses) + count * sum(map(len, clauses))
        check_size(max(count, size))
    return [[literal for clause in chosen for literal in clause] for chosen in product(*disjuncts)]
