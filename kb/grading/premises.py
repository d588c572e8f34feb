"""Judging a step that comes from one sentence, or from one earlier step, by conversion to clauses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from kb.formula import And, Formula, Iff
from kb.grading.clauses import LIMITS, as_clause, atoms_in, closed, names_in
from kb.grading.cnf import conversions
from kb.grading.conversion import converts_to, is_instance
from kb.grading.entailment import entails
from kb.grading.inference import Inference
from kb.grading.long_proofs import has_defined_clause
from kb.grading.names import Names
from kb.grading.record import Record
from kb.grading.skolems import NO_NAMES, Naming
from kb.grading.steps import Cue, Rule, Step, remembered
from kb.syntax.first_order.formulas import ForAll
from kb.syntax.first_order.terms import EQUALS

Origin = Formula | None  # a sentence or the negated query. None: a step that has been blamed already


class Way(NamedTuple):
    """One way in which a step can be a premise."""

    origin: Origin
    naming: Naming = NO_NAMES


class Premises:
    """A `thorough` check also tries the conversions that change the clauses, which costs far more."""

    def __init__(self, record: Record, meanings: Mapping[str, Formula]) -> None:
        self.record, self.meanings, self.names = record, meanings, Names(record)
        self.exercise, self.citations, self.prover = record.exercise, record.citations, record.prover
        self.origins: dict[Step, list[Origin]] = {}
        self.stages_with = defaultdict[str, list[Step]](list)  # the earlier steps that are not clauses
        self.sources_with = defaultdict[str, list[Formula]](list)
        for source in dict.fromkeys(self.exercise.sources):
            for name in names_in(source) - {EQUALS}:
                self.sources_with[name].append(source)

    def admit(self, step: Step) -> None:
        if step in self.record.blamed:
            self.origins[step] = [None]
        if step not in self.record.clauses:
            for name in _predicates(step.formula):
                self.stages_with[name].append(step)

    def accepts_at_once(self, step: Step) -> bool:
        """Accept the step if it has the very clauses of a source. Most premises do."""
        ways = self.fitting(step, self.cited_ways(step, thorough=False))
        return bool(ways) and not self.accept(step, ways)

    def fault_in(self, step: Step) -> str | None:
        ways = self.cited_ways(step, thorough=True)
        if fitting := self.fitting(step, ways):
            return self.accept(step, fitting)
        if ways:
            return self.wrong_source(step, ways)
        return self.fault_in_citation(step) if self.cites(step) else self.no_source(step)

    def accept(self, step: Step, ways: list[Way]) -> str | None:
        if fault := self.names.adopt([way.naming for way in ways], step):
            return fault
        self.origins[step] = [*dict.fromkeys(way.origin for way in ways)]
        if step.claims.unifier:
            self.record.unchecked.add(step)
        return None

    # The ways

    def cited_ways(self, step: Step, thorough: bool) -> list[Way]:
        """Find the ways in which the step comes from what it cites, or from anything if it cites nothing."""
        if not self.cites(step):
            return self.ways_from_sources(step, thorough)
        if (parent := self.parent_of(step)) and (ways := self.ways_from_step(parent, step, thorough)):
            return ways
        if not (sentences := self.sentences_cited_by(step)):
            return []
        origins = [*sentences, None] if _is_called_sentence(step) else sentences
        return [way for way in self.ways_from_sources(step, thorough) if way.origin in origins]

    def cites(self, step: Step) -> bool:
        return bool(step.claims.cited) and not self.citations.cites_a_handout(step)

    def parent_of(self, step: Step) -> Step | None:
        return next((each for each in self.citations.parents_of(step) if each.line < step.line), None)

    def ways_from_step(self, parent: Step, step: Step, thorough: bool) -> list[Way]:
        if parent.error:
            return [] if step.claims.is_premise else [Way(None)]
        if Cue.SAME_SOURCE in step.claims.cues:
            sources = [(each, [each]) for each in self.origins.get(parent, ()) if each is not None]
            return self.ways(step, sources, thorough)
        origins = self.origins.get(parent, []) if step.claims.is_premise else self.origins.get(parent, [None])
        return self.ways(step, [(closed(self.record.formulas[parent]), origins)], thorough)

    def ways_from_sources(self, step: Step, thorough: bool) -> list[Way]:
        ways = self.ways(step, self.likely_sources(step, thorough), thorough)
        if thorough and not ways and as_clause(step.formula) is None:
            return [*map(Way, self.joined_in(closed(self.record.settled(step.formula))))]
        return ways

    def likely_sources(self, step: Step, thorough: bool) -> Iterator[tuple[Formula, Iterable[Origin]]]:
        """Yield the sentences and the stages that have the step's rarest name, each with its origins."""
        names = _predicates(step.formula) if thorough else sorted(names_in(step.formula))
        lists = [self.sources_with[name] for name in names if name in self.sources_with]
        for source in min(lists, key=len) if lists else self.exercise.sources:
            yield source, [source]
        for stage in min((self.stages_with[name] for name in _predicates(step.formula)), key=len, default=[]):
            yield closed(self.record.formulas[stage]), self.origins.get(stage, [None])

    def ways(
        self, step: Step, sources: Iterable[tuple[Formula, Iterable[Origin]]], thorough: bool
    ) -> list[Way]:
        """A source whose check reaches a limit matters only if no other gives the step."""
        found, limit = list[Way](), None
        for source, origins in sources:
            namings = []
            try:
                namings = self.names.fresh_namings(source, step, thorough)
                if self.is_defined_clause(source, step) or (thorough and self.rewrites(source, step)):
                    namings.append(NO_NAMES)
            except LIMITS as error:
                limit = error
            found += [Way(origin, naming) for origin in origins for naming in namings]
        if limit and thorough and not found:
            raise limit
        return found

    def gives(self, source: Formula, step: Step) -> bool:
        """Say whether a step is a clause of the source, or a stage on the way to its clauses."""
        return (
            bool(self.names.namings(source, step))
            or self.is_defined_clause(source, step)
            or self.rewrites(source, step)
        )

    def is_defined_clause(self, source: Formula, step: Step) -> bool:
        return bool(self.meanings) and has_defined_clause(source, step.formula, self.meanings)

    def rewrites(self, source: Formula, step: Step) -> bool:
        """Say whether the step is a conversion of the source or, if it claims to be one, an instance."""
        formula, claims = self.record.settled(step.formula), step.claims
        cites_a_stage = claims.only_cites and any(
            as_clause(parent.formula) is None for parent in self.citations.parents_of(step)
        )
        if (claims.unifier or claims.rule is Rule.INSTANCE or cites_a_stage) and self.names.are_known(
            formula
        ):
            if (clause := as_clause(formula)) is None:
                if is_instance(formula, source):
                    return True
            elif conversions(source):
                inference = Inference(clause, self.record.effort)
                if any(any(inference.instantiation(each, {})) for each in conversions(source)[0].clauses):
                    return True
        return converts_to(source, closed(formula), self.prover)

    def joined_in(self, stage: Formula) -> list[Formula]:
        """A stage may be all of KB, or of KB & ~α, as in the textbook. Give the sources in it."""
        for sources in self.exercise.sources, [*self.exercise.told]:
            if len(sources) > 1 and names_in(whole := And(*sources)) == names_in(stage):
                is_converted = converts_to(whole, stage, self.prover)
                if is_converted and converts_to(stage, whole, self.prover):
                    return sources
        return []

    # What the justification allows

    def sentences_cited_by(self, step: Step) -> list[Formula] | None:
        """Read "premise 2" or "R2" as a sentence of the exercise. None: the number can only be a step's."""
        claims, label, parent = step.claims, step.claims.cited[0], self.parent_of(step)
        if label in self.exercise.named:
            return [self.exercise.named[label]]
        is_called_step = Cue.SAME_SOURCE in claims.cues or (
            Cue.STEP in claims.cues and Cue.KB not in claims.cues
        )
        is_listed = parent and not claims.is_premise and _is_listed(parent, step)
        if is_listed or is_called_step or label.letters or label.prefix in self.citations.prefixes:
            return None
        is_own = self.citations.step_called(label) is step
        if claims.names_the_query and (is_own or label.number == len(self.exercise.sources)):
            return [self.record.denial]
        return self.exercise.numbered(label)

    def fitting(self, step: Step, ways: list[Way]) -> list[Way]:
        if not step.claims.is_premise and self.parent_of(step):
            return ways  # what it quotes may be any part of that step
        return [way for way in ways if way.origin is None or self.may_be_from(step, way.origin)]

    def may_be_from(self, step: Step, source: Formula) -> bool:
        """Say whether the kind of source that a step names, and the formula that it quotes, fit this one."""
        claims, is_denial = step.claims, source == self.record.denial
        if claims.names_the_query:
            if not is_denial or self.exercise.query in claims.quoted:
                return is_denial
        elif Cue.KB in claims.cues and is_denial and source not in self.exercise.told:
            return False
        return not claims.quoted or any(self.is_form_of(source, quoted, step) for quoted in claims.quoted)

    def is_form_of(self, source: Formula, quoted: Formula, step: Step) -> bool:
        if isinstance(quoted, Iff) and quoted.operands == (source, step.formula):
            return True  # as in P -> Q ≡ ~P | Q
        whole = closed(self.record.settled(quoted))
        if whole == source or (
            any(each.formula == quoted for each in self.origins) and self.gives(whole, step)
        ):
            return True
        if not self.record.symbols.issuperset(names_in(whole)):
            return not whole.atoms and bool(self.names.namings(source, step))  # it may be a Skolem form
        return entails(source, whole, self.prover) and (
            self.gives(whole, step) or entails(whole, source, self.prover)
        )

    # Faults

    def fault_in_citation(self, step: Step) -> str:
        label, shown, parent = step.claims.cited[0], self.record.shown(step), self.parent_of(step)
        sentences = self.sentences_cited_by(step)
        if fault := self.names.fault_in(step, sentences or []):
            return fault
        if sentences is not None and _is_called_sentence(step):
            if not sentences:
                return f"it cites sentence {label}, which does not exist."
            return f"{shown} is not a clause of {sentences[0]}, which it cites as {label}."
        if fault := self.citations.fault_in(step):
            return fault
        if parent is None or parent in self.record.clauses:
            return f"{shown} does not follow from step {label} alone."
        fault = self.names.fault_in(step, [closed(self.record.formulas[parent])])
        return fault or f"{shown} is not a right conversion of step {label}, nor one of its clauses."

    def wrong_source(self, step: Step, ways: list[Way]) -> str:
        claims, denial = step.claims, self.record.denial
        source = "the negated query" if ways[0].origin == denial else ways[0].origin
        claimed = claims.quoted[0] if claims.quoted else "a sentence"
        if claims.names_the_query and all(way.origin != denial for way in ways):
            claimed = "the negated query"
        return f"{self.record.shown(step)} comes from {source}, not from {claimed}."

    def no_source(self, step: Step) -> str:
        with suppress(*LIMITS):
            if fault := self.names.fault_in(step, [source for source, _ in self.likely_sources(step, True)]):
                return fault
        claims, shown, sources = step.claims, self.record.shown(step), "any sentence or of the negated query"
        if as_clause(step.formula) is None:
            return f"{shown} is not a right conversion of {sources}."
        if claims.is_premise or claims.quoted or Cue.REWRITTEN in claims.cues:
            return f"{shown} is not a clause of {sources}."
        return f"{shown} is not a clause of {sources}, nor the resolvent of two earlier steps."


@remembered
def _predicates(formula: Formula) -> tuple[str, ...]:
    return tuple(dict.fromkeys(atom[0] for atom in atoms_in(formula) if atom[0] != EQUALS))


def _is_called_sentence(step: Step) -> bool:
    return bool(step.claims.cited[0].prefix or step.claims.cues & {Cue.PREMISE, Cue.KB, Cue.REWRITTEN})


def _is_listed(parent: Step, step: Step) -> bool:
    """Say whether the parent is written out as a whole sentence, for the step to convert."""
    if as_clause(parent.formula) is None:
        return not parent.error
    is_whole = isinstance(parent.formula, ForAll) or (parent.claims.is_premise and not parent.claims.cited)
    return is_whole and as_clause(step.formula) is None
