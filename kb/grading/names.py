"""The new names in a proof: which are variables, and what each Skolem symbol stands for."""

from collections.abc import Sequence
from itertools import product

from kb.formula import Formula
from kb.grading.clauses import names_in
from kb.grading.record import Record
from kb.grading.skolems import Matcher, Meaning, Naming
from kb.grading.steps import Step, remembered
from kb.grading.unifiers import stem
from kb.syntax.first_order.formulas import Quantifier, free_variables
from kb.syntax.first_order.terms import variables, written

USUAL_VARIABLES = frozenset("uvwxyz")

Symbols = dict[str, Meaning]


class Names:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.variables = set("xyz")  # the names that are known to be variables
        self.bound = {stem(name) for source in record.exercise.sources for name in _bound_in(source)}
        # The meanings that the symbols may still have, in groups that depend on each other.
        self.groups: dict[frozenset[str], list[Symbols]] = {}
        self.first_uses: dict[str, Step] = {}

    def are_known(self, formula: Formula) -> bool:
        return all(name in self.record.symbols or name in self.first_uses for name in names_in(formula))

    def new_constants(self, formula: Formula) -> set[str]:
        """Gather the names that would be constants if no source said otherwise."""
        stems = {*USUAL_VARIABLES, *self.bound, *map(stem, self.variables)}
        names = {*map(str, free_variables(formula)), *names_in(formula)} - self.record.symbols
        return {name for name in names if stem(name) not in stems}

    def namings(self, source: Formula, step: Step, lenient: bool = False) -> list[Naming]:
        matcher = Matcher(source, self.record.effort, self.record.prover, lenient)
        if (clause := self.record.clause_of(step)) is not None:
            found = [*matcher.namings(clause)]
        else:  # a free name beside a quantifier must not be taken for an argument of a Skolem function
            constants = self.new_constants(step.formula) if _bound_in(step.formula) else None
            found = matcher.namings_of_stage(self.record.settled(step.formula, constants))
        return [each for each in found if lenient or all(map(self.may_be_variable, each.variables.values()))]

    def may_be_variable(self, name: str) -> bool:
        return name[0].islower() or len(stem(name)) < 2 or stem(name) in self.bound

    def fresh_namings(self, source: Formula, step: Step, thorough: bool) -> list[Naming]:
        fresh = [naming for naming in self.namings(source, step) if not self.stale_name(source, naming)]
        if thorough or step.claims.is_premise:
            return fresh
        # A name such as z1 is a Skolem constant only if no inference gives the step.
        return [naming for naming in fresh if USUAL_VARIABLES.isdisjoint(map(stem, naming.symbols))]

    def stale_name(self, source: Formula, naming: Naming) -> str | None:
        for name, meaning in naming.symbols.items():
            if name in self.record.symbols:
                return f"{name} cannot be a Skolem symbol, since the exercise uses it. Choose a new name."
            if name in names_in(source):
                return f"{name} cannot be a Skolem symbol, since {source} has it. Choose a new name."
            taken = {*_bound_in(source), *naming.variables.values(), *(term for _, term in naming.extra)}
            if (name in taken or name in self.variables) and not meaning.arity:
                return f"{name} is a variable. What is said to exist needs a Skolem constant with a new name."
        return None

    def adopt(self, namings: list[Naming], step: Step) -> str | None:
        """Take on the symbols of one more premise, or say that one cannot keep the meaning that it has."""
        first = min(namings, key=lambda naming: len(naming.symbols))
        if names := frozenset(first.symbols):
            alike = (naming.symbols for naming in namings if naming.symbols.keys() == names)
            choices = [*{frozenset(each.items()): each for each in alike}.values()]
            related = [group for group in self.groups if group & names]
            for group in related:
                self.record.effort.check(len(choices) * len(self.groups[group]))
                pairs = product(choices, self.groups[group])
                choices = [new | old for new, old in pairs if new | old == old | new]
            if not choices:
                name = next(name for name in first.symbols if name in self.first_uses)
                earlier = f"step {self.first_uses[name].name}"
                return f"the Skolem symbol {name} stands for something else in {earlier}. Choose a new name."
            self.groups = {group: each for group, each in self.groups.items() if group not in related}
            self.groups[names.union(*related)] = choices
            self.first_uses = dict.fromkeys(names, step) | self.first_uses
        self.record.constants |= {name for name, meaning in first.symbols.items() if not meaning.arity}
        self.variables.update(first.variables.values())
        return None

    def fault_in(self, step: Step, sources: Sequence[Formula]) -> str | None:
        """Name the mistake if the step is one of these sources, wrongly Skolemised."""
        for source in sources:
            for naming in self.namings(source, step):
                if fault := self.stale_name(source, naming):
                    return fault
        for source in sources:
            for naming in self.namings(source, step, lenient=True):
                if terms := [term for _, term in naming.extra if written(term) in str(step.formula)]:
                    term = written(min(terms, key=lambda term: (len(variables([term])), written(term))))
                    return (
                        f"{self.record.shown(step)} is not rightly Skolemised: {term} should be a new "
                        "symbol of its own, applied to the variables universally quantified before it."
                    )
        return None


@remembered
def _bound_in(formula: Formula) -> frozenset[str]:
    return frozenset(part.variable.lstrip("$?") for part in formula.parts() if isinstance(part, Quantifier))
