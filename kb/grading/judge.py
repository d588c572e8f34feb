"""The judge of both logics. It checks that each step follows, and in the way that its justification says."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from kb.grading.citations import Citations, Exercise
from kb.grading.clauses import LIMITS, as_clause, closed
from kb.grading.entailment import Prover
from kb.grading.inference import new_effort
from kb.grading.long_proofs import LONG_RULES, definitions_in, fault_in_long_step
from kb.grading.premises import Premises
from kb.grading.record import Record
from kb.grading.resolvents import Resolvents
from kb.grading.steps import Cue, Step


class Judge:
    def __init__(self, steps: Sequence[Step], exercise: Exercise, prover: Prover | None) -> None:
        self.steps, self.exercise, self.prover = steps, exercise, prover
        self.citations, self.meanings = Citations(steps, exercise), definitions_in(steps, exercise)
        self.undecided: list[Step] = []  # the steps whose check reached a limit
        self.warnings: list[str] = []
        self.start(())

    def start(self, struck: Collection[Step]) -> None:
        self.citations.struck = set(struck)
        self.record = Record(self.exercise, self.citations, self.prover)
        self.record.symbols.update(self.meanings)
        self.premises = Premises(self.record, self.meanings)
        self.resolvents = Resolvents(self.premises)

    def admit(self, step: Step) -> None:
        for part in self.record, self.premises, self.resolvents:
            part.admit(step)

    def blame(self, step: Step) -> None:
        self.record.blamed.add(step)
        if self.prover and as_clause(step.formula) is None:  # later steps may go on with its Skolem constants
            self.record.constants |= self.premises.names.new_constants(step.formula)

    def faults(self) -> Iterator[tuple[Step, str]]:
        """Yield each wrong step with its fault. The steps after it may still use its formula."""
        for step in self.steps:
            try:
                if not step.error and (fault := self.fault_in_every_reading(step)):
                    self.blame(step)
                    if strange := self.record.strange_atoms(step):
                        fault += f" {strange[0]} is no atomic sentence of this exercise."
                    yield step, fault
            except LIMITS:
                self.blame(step)
                self.undecided.append(step)
            self.admit(step)

    def understands(self, step: Step) -> bool:
        is_open = step in self.record.unchecked or self.citations.cites_a_handout(step)
        return step.claims.understood and not is_open

    def refutes_without(self, doubtful: Collection[Step]) -> bool:
        """Strike out these steps and all that needs them. Say whether the empty clause is left."""
        self.start(doubtful)
        for step in self.steps:
            try:
                is_right = step not in self.citations.struck and not self.fault_in(step)
            except LIMITS:
                is_right = False
            if is_right:
                self.admit(step)
            else:
                self.citations.struck.add(step)
        return self.has_empty_clause()

    def has_empty_clause(self) -> bool:
        return not all(self.record.clauses.values())

    def fault_in_every_reading(self, step: Step) -> str | None:
        """A justification that can be read in several ways needs only one to be right."""
        first, fault = step.claims, self.fault_in(step)
        for other in step.other_claims if fault else ():
            step.claims = other
            if not self.fault_in(step):
                if letters := [
                    each.letters for each in first.cited if each.letters and each not in other.cited
                ]:
                    self.warnings.append(
                        f"line {step.line}: {' and '.join(letters)} may be a label or an atom, and the step "
                        "is right only with the atom. Number the steps to tell them apart."
                    )
                return None
        step.claims = first
        return fault

    def fault_in(self, step: Step) -> str | None:
        claims, clause = step.claims, self.record.clause_of(step)
        if claims.rule in LONG_RULES:
            return fault_in_long_step(step, self.citations, self.meanings)
        if clause is None and (claims.is_inference or not self.converts_sentences):
            return f"{step.formula} is not a clause. Convert it to CNF, and give each clause a step."
        if step.label and self.citations.labelled[step.label] is not step:
            return f"an earlier step has the number {step.label} too."
        self.record.effort = new_effort()
        if clause is not None and claims.is_inference:
            return self.resolvents.fault_in(step, clause)
        if self.premises.accepts_at_once(step):
            return None
        inferred = None
        # "From 4 and the negated query" names a source, and yet may give two parents.
        may_be_inferred = not claims.is_premise or (claims.cited and claims.names_the_query)
        if clause is not None and may_be_inferred and Cue.SAME_SOURCE not in claims.cues:
            inferred = self.resolvents.fault_in(step, clause)
            if inferred is None:
                return None
        self.record.effort = new_effort()
        fault = self.premises.fault_in(step)
        has_a_clause_parent = any(each in self.record.clauses for each in self.citations.parents_of(step))
        return inferred if fault and inferred and claims.unifier and has_a_clause_parent else fault

    @cached_property
    def converts_sentences(self) -> bool:
        """A proof may list whole sentences, unless it resolves them and never takes a clause from one."""
        listed, resolves_one = list[Step](), False
        for step in self.steps:
            if as_clause(step.formula) is None and not step.error:
                listed.append(step)
            elif listed:
                cites_one = any(parent in listed for parent in self.citations.parents_of(step))
                resolves_one |= cites_one and step.claims.is_inference
                if len(step.claims.cited) < 2 and (
                    step.error
                    or cites_one
                    or any(self.premises.gives(closed(each.formula), step) for each in listed)
                ):
                    return True
        return not resolves_one
