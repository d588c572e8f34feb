"""What the judge knows from the steps that it has seen so far."""

from kb.formula import Formula
from kb.grading.citations import Citations, Exercise
from kb.grading.clauses import DEFINED, Clause, as_clause, atoms_in, names_in, shown
from kb.grading.entailment import Prover
from kb.grading.inference import new_effort
from kb.grading.steps import Step
from kb.syntax.first_order.formulas import free_variables, instantiate


class Record:
    def __init__(self, exercise: Exercise, citations: Citations, prover: Prover | None) -> None:
        self.exercise, self.citations, self.prover = exercise, citations, prover
        self.denial = exercise.sources[-1]
        self.symbols = {name for source in exercise.sources for name in names_in(source)}
        self.constants: set[str] = set()  # the new names that have turned out to be Skolem constants
        self.formulas: dict[Step, Formula] = {}  # of the earlier steps, with those constants settled
        self.clauses: dict[Step, Clause] = {}  # of those that are clauses
        self.blamed: set[Step] = set()  # the wrong and the undecided steps. Later ones may still use them
        self.unchecked: set[Step] = set()  # the steps of which a claim was left open
        self.effort = new_effort()  # what is left for the step in hand

    def admit(self, step: Step) -> None:
        self.formulas[step] = formula = self.settled(step.formula)
        if (clause := as_clause(formula)) is not None:
            self.clauses[step] = clause

    def settled(self, formula: Formula, more: set[str] | None = None) -> Formula:
        """The reader takes every new name for a variable. Make constants of those that are."""
        if not (self.constants or more):
            return formula
        names = (self.constants | (more or set())).intersection(free_variables(formula))
        return instantiate(formula, {name: (name,) for name in names}) if names else formula

    def clause_of(self, step: Step) -> Clause | None:
        return as_clause(self.settled(step.formula))

    def shown(self, step: Step) -> str:
        return str(step.formula) if (clause := self.clause_of(step)) is None else shown(clause)

    def strange_atoms(self, step: Step) -> list[str]:
        """List the atoms of a step that the exercise lacks."""
        names = dict.fromkeys(atom[0] for atom in atoms_in(step.formula))
        return [name for name in names if name not in self.symbols and not DEFINED.fullmatch(name)]
