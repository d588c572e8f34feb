"""First-order resolution (Russell and Norvig, section 9.5), round after round, as PL-RESOLUTION goes.

It knows nothing of equality. The fast relative, which does, is in `kb/fol/prover/`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, count, islice, product
from typing import Any

from kb.deadline import Deadline
from kb.fol.clausify import Namer
from kb.fol.question import SECONDS
from kb.fol.rules.horn import TOO_LARGE, nesting, standardise_apart, variant
from kb.fol.rules.steps import as_text, braced
from kb.fol.turns import GaveUp
from kb.formula import Formula
from kb.output.documents import Document
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.syntax.first_order.formulas import ForAll, disjunction, free_variables, symbols
from kb.syntax.first_order.terms import EQUALS, Substitution, Term, substitute, variables, written
from kb.syntax.first_order.unification import UnifierTooLarge
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.errors import TooManyClauses, keeping
from kb.textbook.first_order.cnf_stages import clauses_of
from kb.textbook.first_order.fol_resolve import FolClause, factors, fol_resolve
from kb.textbook.first_order.posing import read_problem
from kb.textbook.first_order.unify import unify
from kb.textbook.pl_resolution import MAX_CLAUSES
from kb.textbook.traces import in_rounds, used_for, verdict

MAX_OBSTACLES = 10  # pairs of literals that a failed proof shows not to unify


@dataclass(eq=False, slots=True)
class Step:
    """A clause that was given has no parent, a factor has one, and a resolvent has two."""

    clause: FolClause
    round: int = 0
    parents: tuple["Step", ...] = field(default=(), repr=False)
    unifier: Substitution = field(default_factory=dict)


def fol_resolution(
    sentences: Sentences,
    query: Sentence,
    *,
    timeout: float | None = SECONDS,
    max_clauses: int = MAX_CLAUSES,
    successful: bool = False,
    names: str | None = None,
) -> "Refutation":
    """Resolve every pair of clauses and factor each, until the empty clause appears or nothing is new.

    >>> print(fol_resolution(["exists y. forall x. Above(x, y)"], "forall x. exists y. Above(x, y)"))
    The sentences and the negated query, as clauses
    1. Above(x, Sk1)
    2. ~Above(Sk2, y)
    Round 1
    3. false   resolve 1, 2 with {x/Sk2, y/Sk1}
    forall x. exists y. Above(x, y) follows
    """
    (told, alpha), deadline = read_problem(sentences, query, names), Deadline(timeout)
    namer, denial = Namer(symbols([*told, alpha])), ForAll.over(free_variables(alpha), ~alpha)
    known: dict[Term, Step] = {}
    with keeping(lambda: Refutation(alpha, None, tuple(known.values()))):
        for sentence in deadline.pace([*told, denial]):
            for clause in clauses_of(sentence, namer):
                known.setdefault(_key(tuple(clause)), Step(_unprimed(tuple(clause))))
        entailed: bool | None = _saturate(known, max_clauses, deadline)
    if not entailed and any(atom[0] == EQUALS for step in known.values() for _, atom in step.clause):
        entailed = None  # the laws of equality might still give a proof
    trace = Refutation(alpha, entailed, tuple(known.values()), is_saturated=not entailed)
    return trace.successful() if successful else trace


def _saturate(known: dict[Term, Step], max_clauses: int, deadline: Deadline) -> bool:
    """Add each round's new clauses to those known. Say whether the empty clause is among them."""
    if _key(()) in known:
        return True
    old, number, has_cut = 0, 0, False
    while old < len(known):
        steps, number = [*known.values()], number + 1
        for clause, parents, unifier in _inferences(steps, old, deadline):
            if nesting(atom for _, atom in clause) == TOO_LARGE:
                has_cut = True
            elif not _is_tautology(clause) and (key := _key(clause)) not in known:
                if clause and len(known) >= max_clauses:
                    raise TooManyClauses(max_clauses, number)
                known[key] = Step(_unprimed(clause), number, parents, unifier)
                if not clause:
                    return True
        old = len(steps)
    if has_cut:
        raise GaveUp
    return False


def _inferences(
    steps: Sequence[Step], old: int, deadline: Deadline
) -> Iterator[tuple[FolClause, tuple[Step, ...], Substitution]]:
    """Yield all that needs a clause of the last round. The first `old` have been used with each other."""
    try:
        for place, right in enumerate(steps[old:], old):
            yield from ((factor, (right,), theta) for factor, theta in factors(right.clause))
            wanted = {(not positive, atom[0]) for positive, atom in right.clause}
            for left in steps[: place + 1]:  # a clause may resolve with a copy of itself
                deadline.check()
                if any((positive, atom[0]) in wanted for positive, atom in left.clause):
                    for resolvent, theta in fol_resolve(left.clause, right.clause):
                        yield resolvent, (left, right), theta
    except UnifierTooLarge:
        raise GaveUp from None


def _is_tautology(clause: FolClause) -> bool:
    return len({atom for _, atom in clause}) < len(clause)


def _key(clause: FolClause) -> Term:
    """Clauses with the same key differ only in the order of their literals and their variables' names."""
    literals = [("+" if positive else "-", atom) for positive, atom in clause]
    return variant(("", *sorted(literals, key=lambda literal: repr(variant(literal)))))


def _unprimed(clause: FolClause) -> FolClause:
    """Rename x' to x, or to x2 if x is taken. Primes are then free to standardise the next pair apart."""
    taken = [*map(str, variables(atom for _, atom in clause))]
    renaming: Substitution = {}
    for name in [name for name in taken if name.endswith("'")]:
        stem = name.rstrip("'")
        candidates = (f"{stem}{n}" if n > 1 else stem for n in count(1))
        taken.append(next(each for each in candidates if each not in taken))
        renaming[name] = taken[-1]
    return tuple((positive, substitute(renaming, atom)) for positive, atom in clause)


@dataclass(frozen=True, repr=False)
class Refutation(Shown):
    """It is true when the query follows, for some values of its variables."""

    query: Formula
    entailed: bool | None  # None if it was stopped, or if the answer may depend on equality
    steps: tuple[Step, ...]
    is_saturated: bool = False  # whether its last round gave no new clause

    def __bool__(self) -> bool:
        return bool(self.entailed)

    def successful(self) -> "Refutation":
        """Keep only the clauses that lead to the empty clause. With no proof, keep all."""
        used = used_for([step for step in self.steps if not step.clause], lambda step: step.parents)
        return replace(self, steps=tuple(step for step in self.steps if step in used)) if used else self

    def to_dict(self) -> dict[str, Any]:
        """A step's `parents` are places in `steps`."""
        place = {step: n for n, step in enumerate(self.steps)}
        steps = [
            {
                "round": step.round,
                "clause": [str(disjunction([literal])) for literal in step.clause],
                "parents": [place[parent] for parent in step.parents],
                "unifier": as_text(step.unifier),
            }
            for step in self.steps
        ]
        return {"query": str(self.query), "entailed": self.entailed, "steps": steps}

    def document(self) -> Document:
        number = {step: str(n) for n, step in enumerate(self.steps, 1)}

        def reason(step: Step) -> str:
            rule = "resolve" if len(step.parents) == 2 else "factor"
            words = f"{rule} {', '.join(number[parent] for parent in step.parents)}" if step.parents else ""
            return f"{words} with {braced(as_text(step.unifier), notation)}" if step.unifier else words

        rows = [(step.round, notation(disjunction(step.clause)), reason(step)) for step in self.steps]
        return in_rounds(rows, *self._why_it_failed(), verdict(self.query, self.entailed))

    def _why_it_failed(self) -> Iterator[str]:
        if self.is_saturated:
            yield f"Round {max((step.round for step in self.steps), default=0) + 1} gives no new clause"
            yield from islice(self._obstacles(), MAX_OBSTACLES)
            if self.entailed is None:
                yield "This procedure knows nothing of equality"

    def _obstacles(self) -> Iterator[str]:
        """Say why two given clauses do not resolve on a predicate that they have with opposite signs."""
        given = [step.clause for step in self.steps if not step.parents]
        for (i, left), (j, right) in combinations(enumerate(given, 1), 2):
            for (sign, a), (other_sign, b) in product(left, right):
                if sign != other_sign and a[0] == b[0] and not (tried := unify(a, standardise_apart(b, [a]))):
                    terms = " and ".join(notation(written(term)) for term in tried.terms)
                    yield f"In {i} and {j}, {terms} do not unify: {tried.why_not(notation)}"

    __repr__ = Shown.to_text
