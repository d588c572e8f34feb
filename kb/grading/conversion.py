"""Is a step a right conversion of its source? To follow from the source is not enough.

It must be a selection of the source's clauses, or be equivalent to it. But all contradictions are equivalent,
and the negation of a valid query is one. So a contradiction may be rewritten only part by part.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from kb.base import KB
from kb.clauses.cnf import conjuncts
from kb.formula import FALSE, And, Atom, Cardinality, Formula, Iff, Not, Or, Xor
from kb.grading.notation import remembered
from kb.proofs.checker import is_clause_of, opposite
from kb.textbook.cnf_stages import cnf_stages

SECONDS = 1.0  # to decide whether one sentence entails another
LIMITS = TimeoutError, OverflowError, RecursionError  # each leaves a step undecided, and never wrong

Clause = frozenset[str]
Relation = Callable[[Formula, Formula], bool]


def is_conversion(source: Formula, stage: Formula, entails: Relation, selects: Relation) -> bool:
    """Decide it in any logic, given that logic's entailment and its test for a selection of clauses."""

    def is_equivalent(ours: Formula, theirs: Formula) -> bool:
        if not (entails(theirs, ours) and entails(ours, theirs)):
            return False
        with suppress(TimeoutError):  # its models may all be infinite
            return not entails(ours, FALSE)
        return True

    if source == stage or selects(source, stage) or is_equivalent(source, stage):
        return True
    ours, theirs = _parts(source), _parts(stage)
    if len(ours) < 2:
        return False
    gone = [old for old in ours if old not in theirs]
    rest = [new for new in theirs if new not in ours]
    selected = [new for new in rest if selects(source, new)]
    rewritten = (any(is_equivalent(old, new) for old in gone) for new in rest if new not in selected)
    return all(rewritten) and (len(selected) < 2 or selects(source, And(*selected)))


def sources_that(fits: Callable[[Formula], bool], sources: Iterable[Formula]) -> list[Formula]:
    """List the sources that fit. One that is undecided matters only if no other fits."""
    found, undecided = [], None
    for source in sources:
        try:
            if fits(source):
                found.append(source)
        except LIMITS as error:
            undecided = error
    if undecided and not found:
        raise undecided
    return found


@remembered
def _parts(sentence: Formula) -> dict[Formula, None]:
    return dict.fromkeys(part if truth else Not(part) for part, truth in conjuncts(sentence))


# Propositional logic


@remembered
def converts_to(sentence: Formula, formula: Formula) -> bool:
    """Say whether a formula is a clause of the sentence, or a stage on the way to its clauses."""
    if not _atoms(formula) <= _atoms(sentence):
        return False
    if (clause := as_clause(formula)) is None:
        return is_conversion(sentence, formula, _entails, _selects)
    if _is_tautology(clause) or _has_clause(sentence, clause):  # multiplying out can give a tautology
        return True
    may_say_it_all = all(clause <= each or _is_tautology(each) for each in _clauses(sentence) or ())
    return may_say_it_all and is_conversion(sentence, formula, _entails, _selects)


@remembered
def as_clause(formula: Formula) -> Clause | None:
    def literals(part: Formula, operands: list[Clause | None]) -> Clause | None:
        clauses = [operand for operand in operands if operand is not None]
        if len(clauses) < len(operands):
            return None
        if isinstance(part, Atom):
            return frozenset([part.name])
        if isinstance(part, Not) and len(clauses[0]) == 1:
            return frozenset(map(opposite, clauses[0]))
        return frozenset().union(*clauses) if isinstance(part, Or) or part == FALSE else None

    return formula.fold(literals)


def _selects(sentence: Formula, stage: Formula) -> bool:
    """Clauses that add nothing may come with the others, if the stage has lost none of its source."""
    if (clauses := _clauses(stage)) is None:
        if _entails(sentence, FALSE) or (_entails(sentence, stage) and not _entails(stage, sentence)):
            raise OverflowError
        return False
    kept = {clause for clause in clauses if _has_clause(sentence, clause)}
    if not all(_is_tautology(clause) or any(each < clause for each in kept) for clause in clauses - kept):
        return False
    return kept == clauses or _entails(stage, sentence)


def _has_clause(sentence: Formula, clause: Clause) -> bool:
    """A clause with a literal too many follows, but is a mistake: ~P | Q | R is no clause of P -> Q & R."""
    clauses = _clauses(sentence)
    if clauses is not None and (clause in clauses or _has_one_cnf(sentence)):
        return clause in clauses
    is_needless = _is_tautology(clause) or any(each < clause for each in clauses or ())
    return not is_needless and is_clause_of(clause, sentence)


@remembered
def _has_one_cnf(sentence: Formula) -> bool:
    """Counts, xor and chains of <=> can be written out in ways that give other clauses."""
    return not any(isinstance(part, Cardinality | Iff | Xor) for part in sentence.parts())


@remembered
def _clauses(sentence: Formula) -> frozenset[Clause] | None:
    """Multiply out as the textbook does, and keep the tautologies. None: there are too many clauses."""
    if (clause := as_clause(sentence)) is not None:
        return frozenset([clause])
    try:
        cnf = cnf_stages(sentence)[-2].formula
    except ValueError:
        return None
    clauses = map(as_clause, cnf.operands if isinstance(cnf, And) else [cnf])
    return frozenset(clause for clause in clauses if clause is not None)


@remembered
def _atoms(formula: Formula) -> frozenset[str]:
    return frozenset(formula.atoms)


@remembered
def _entails(source: Formula, formula: Formula) -> bool:
    return KB(source, timeout=SECONDS).ask(formula)


def _is_tautology(clause: Clause) -> bool:
    return any(opposite(literal) in clause for literal in clause)
