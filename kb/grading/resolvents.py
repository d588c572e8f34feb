"""Judging a step that a rule of inference gives from one or two earlier clauses."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, product

from kb.formula import FALSE, Formula, Not
from kb.grading.clauses import (
    Clause,
    as_clause,
    atom_of,
    closed,
    is_plain,
    is_plain_clause,
    opposite,
    shown,
    without_trivial,
)
from kb.grading.entailment import entails
from kb.grading.inference import Pivots, derivations, is_near, is_pivot, resolvents, unmarked
from kb.grading.premises import Premises
from kb.grading.steps import Binding, Cue, Rule, Step
from kb.grading.unifiers import as_meant
from kb.syntax.first_order.terms import EQUALS, Literal, Term, variables, written

PAIR_EFFORT = 10  # the tries that looking at one pair of possible parents counts for


class Resolvents:
    def __init__(self, premises: Premises) -> None:
        self.premises, self.record, self.clauses = premises, premises.record, premises.record.clauses
        self.occurrences = defaultdict[Hashable, list[Step]](list)  # the earlier clauses, by their `_keys`
        self.unread: list[Step] = []

    def admit(self, step: Step) -> None:
        if step.error:
            self.unread.append(step)
        for key in dict.fromkeys(key for literal in self.clauses.get(step, ()) for key in _keys(literal)):
            self.occurrences[key].append(step)

    def fault_in(self, step: Step, clause: Clause) -> str | None:
        """With fewer than two parents cited, look for the others. Any one way that fits will do."""
        if fault := self.record.citations.fault_in(step):
            return fault
        if len(cited := self.record.citations.parents_of(step)) > 2:
            return f"it cites {len(cited)} steps, but resolution takes two clauses at a time."
        faults = []
        for parents in (
            self.cited_pairs(cited) if len(cited) == 2 else self.possible_parents(step, clause, cited)
        ):
            for fault in self.faults_by_way(step, clause, parents):
                if not fault:
                    return None
                faults.append(fault)
        return faults[0] if faults else self.why_not(step, clause, cited)

    # The parents

    def cited_pairs(self, cited: Sequence[Step]) -> Iterable[Sequence[Step]]:
        """A number that was given twice has been blamed once, and may then mean either step."""
        blamed = sorted(self.record.blamed, key=lambda step: step.line)
        return product(
            *(
                [first, *(each for each in blamed if each.label == first.label and each is not first)]
                for first in cited
            )
        )

    def possible_parents(self, step: Step, clause: Clause, cited: Sequence[Step]) -> Iterator[Sequence[Step]]:
        claims = step.claims
        has_one = (
            Cue.REWRITTEN in claims.cues
            and not claims.is_inference
            and claims.rule is not Rule.PARAMODULATION
        )
        for parents in self.likely_groups(clause, cited):
            self.record.effort.check(PAIR_EFFORT)
            if len(parents) == 1:  # a copy is no resolvent
                fits = not claims.is_inference or set(self.clauses.get(parents[0], clause)) != set(clause)
            else:
                fits = not has_one
            if fits and set(cited) <= set(parents):
                yield sorted(parents, key=lambda parent: parent.line)

    def likely_groups(self, clause: Clause, cited: Sequence[Step]) -> Iterator[tuple[Step, ...]]:
        """One parent has the clause's rarest literal and the other clashes with it, or has an equation."""
        every, equations = self.occurrences[()], self.occurrences[True, EQUALS, "open"]
        lists = map(self.clauses_like, without_trivial(clause))
        rarest = min(lists, key=lambda each: sum(map(len, each)), default=[every])
        for left in cited or chain(every[-1:], *map(reversed, rarest)):  # most steps go on from the last
            literals = self.clauses.get(left, ())
            if is_plain_clause(literals):  # then only its pivot can be missing from the clause
                lost = [literal for literal in literals if literal not in clause]
                literals = [] if len(lost) > 1 else lost or literals
            if literals or left not in self.clauses:
                yield (left,)
            for literal in literals:
                yield from (
                    (left, right) for each in self.clauses_like(opposite(literal)) for right in reversed(each)
                )
            yield from ((left, right) for right in reversed(equations))
        for right in chain(reversed(equations), self.unread):
            yield from ((left, right) for left in chain(reversed(every), self.unread))

    def clauses_like(self, literal: Literal) -> list[list[Step]]:
        """Give the lists of the earlier clauses with a literal that may unify with this one."""
        positive, atom = literal
        ground = literal if is_plain([atom]) else (positive, atom[0], "ground")
        return [self.occurrences[ground], self.occurrences[positive, atom[0], "open"]]

    # The claims

    def faults_by_way(self, step: Step, clause: Clause, parents: Sequence[Step]) -> Iterator[str | None]:
        """For each way in which the parents give the clause, yield what is wrong with the justification."""
        if all(parent in self.clauses for parent in parents):
            for pivots in self.derivations(clause, parents, step.claims.unifier):
                yield self.fault_in_claims(step, clause, parents, pivots)
        if self.may_follow(step, clause, parents):
            yield None

    def derivations(
        self, clause: Clause, parents: Sequence[Step], unifier: Sequence[Binding] | None
    ) -> Iterator[Pivots]:
        clauses = [self.clauses[parent] for parent in sorted(parents, key=lambda parent: parent.line)]
        return derivations(clause, clauses, unifier, self.record.constants, self.record.effort)

    def may_follow(self, step: Step, clause: Clause, parents: Sequence[Step]) -> bool:
        """A mistake is blamed once. So go by what an unread or wrong parent may have been meant to be."""
        record, cited = self.record, self.record.citations.parents_of(step)
        misspelt = [each for each in cited if each in record.blamed and record.strange_atoms(each)]
        if len(known := [each for each in parents if not each.error and each not in misspelt]) < len(parents):
            has_equations = EQUALS in record.symbols
            return all(
                each in self.clauses and (has_equations or is_near(self.clauses[each], clause))
                for each in known
            )
        stages = [each for each in parents if each not in self.clauses]
        if len(parents) < 2 or not stages or not record.blamed.issuperset(stages):
            return False
        left, right = (closed(record.formulas[each]) for each in parents)
        return entails(left & right, closed(record.settled(step.formula)), record.prover)

    def fault_in_claims(
        self, step: Step, clause: Clause, parents: Sequence[Step], pivots: Pivots
    ) -> str | None:
        claims, names = step.claims, _named(parents)
        for pivot in claims.pivots:
            if not is_pivot(self.as_meant(pivot, clause, parents), pivots):
                return f"{names} are resolved on {written(unmarked(pivots[0][1]))}, not on {pivot}."
        if claims.names_the_query and self.misplaces_the_query(step, parents):
            if len(parents) == 1:
                return f"{names} does not come from the negated query."
            return f"neither of {names} comes from the negated query."
        if claims.quoted and not all(is_plain_clause(self.clauses[each]) for each in parents):
            self.record.unchecked.add(step)  # it may be quoted with other variables, or as an instance
            return None
        for formula in claims.quoted:
            atom = atom_of(formula.operands[0] if isinstance(formula, Not) else formula)
            is_conclusion = (
                not clause and formula == self.record.exercise.query
            )  # as in "contradiction, so Q"
            is_result = Cue.RESULT in claims.cues and self.is_written_as(clause, formula)
            is_parent = any(self.stands_for(formula, parent) for parent in parents)
            if is_conclusion or is_result or is_parent:
                continue
            if not pivots:
                return f"{formula} is not {names}."
            if not (atom and is_pivot(self.as_meant(formula, clause, parents), pivots)):
                return f"{formula} is neither one of {names}, nor their pivot {written(pivots[0][1])}."
        return None

    def as_meant(self, literal: Formula, clause: Clause, parents: Sequence[Step]) -> Term:
        literals = chain(clause, *(self.clauses[parent] for parent in parents))
        atom = atom_of(literal.operands[0] if isinstance(literal, Not) else literal)
        return as_meant(atom, variables(each for _, each in literals), self.record.constants)

    def misplaces_the_query(self, step: Step, parents: Sequence[Step]) -> bool:
        if step.formula in (FALSE, self.record.exercise.query) and Cue.NEGATED not in step.claims.cues:
            return False  # as in "this is the query"
        denial, origins = self.record.denial, self.premises.origins
        return not any(
            denial in origins.get(each, ()) or self.premises.gives(denial, each) for each in parents
        )

    def stands_for(self, formula: Formula, parent: Step) -> bool:
        """A parent may be quoted as its clause, or as the sentence that the clause is from."""
        return self.is_written_as(self.clauses[parent], formula) or formula in self.premises.origins.get(
            parent, ()
        )

    def is_written_as(self, clause: Clause, formula: Formula) -> bool:
        literals = as_clause(self.record.settled(formula))
        return literals is not None and set(literals) == set(clause)

    # Faults

    def why_not(self, step: Step, clause: Clause, cited: Sequence[Step]) -> str:
        names, unifier = _named(cited), step.claims.unifier
        if stages := [parent for parent in cited if parent not in self.clauses and not parent.error]:
            return f"step {stages[0].name} is not a clause. Convert it to CNF first."
        if any(parent.error for parent in cited):
            return f"{shown(clause)} cannot be a resolvent of {names}."
        if cited and unifier is not None and next(self.derivations(clause, cited, None), None) is not None:
            bindings = ", ".join(f"{written(left)}/{written(right)}" for left, right in unifier)
            return f"{shown(clause)} follows from {names}, but not with the unifier {{{bindings}}}."
        if len(cited) == 1 and not step.claims.is_inference:
            return f"{shown(clause)} does not follow from {names} alone."
        if len(cited) < 2:
            parents = f"{names} and another" if cited else "two earlier steps"
            return f"{shown(clause)} is not the resolvent of {parents}."
        if step.claims.rule is Rule.PARAMODULATION:
            return f"{shown(clause)} does not come from {names} by replacing equals with equals."
        first, second = (self.clauses[parent] for parent in cited)
        is_propositional = is_plain_clause([*first, *second])
        if not (
            options := sorted(
                resolvents(first, second, self.record.effort), key=lambda each: written(each[0])
            )
        ):
            if is_propositional:
                return f"{names} do not clash: no atom is plain in one and negated in the other."
            return f"{names} do not clash: no atom in one unifies with a negated atom in the other."
        right_ones = " or ".join(dict.fromkeys(shown(resolvent) for _, resolvent in options))
        gone = dict.fromkeys(
            written(pivot) for pivot, _ in options if all(pivot != atom for _, atom in clause)
        )
        if is_propositional and len(gone) > 1:
            return (
                f"it resolves on {' and '.join(gone)} at once, but a step removes only one atom. "
                f"Resolving {names} gives {right_ones}, which is always true."
            )
        return f"resolving {names} gives {right_ones}, not {shown(clause)}."


def _named(steps: Sequence[Step]) -> str:
    return f"{'step' if len(steps) == 1 else 'steps'} {' and '.join(step.name for step in steps)}"


def _keys(literal: Literal) -> list[Hashable]:
    """An equation counts as open, since it matches either way round. Every clause has the key ()."""
    positive, atom = literal
    return (
        [(), (positive, atom[0], "ground"), literal]
        if is_plain([atom])
        else [(), (positive, atom[0], "open")]
    )
