"""How one generation of plans follows from another, in rolling-horizon evolution."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Generic, Literal

from planners import operators
from planners.game import Action, State
from planners.planner import Planner

Gene = tuple[Action | None, ...]  # None: an action that is drawn when the plan is first played

CROSSOVERS = {
    "uniform": operators.uniform_crossover,
    "one-point": operators.one_point_crossover,
    "two-point": operators.two_point_crossover,
}
MOST = 10_000  # the limit on individuals, and on the actions in one


@dataclass(slots=True)
class Plan(Generic[Action]):
    """An individual: a sequence of the player's own actions."""

    actions: list[Action | None]
    values: list[float] = field(default_factory=list)  # one from each evaluation
    fitness: float = 0.0


def fittest_first(plans: Sequence[Plan[Action]]) -> list[Plan[Action]]:
    return sorted(plans, key=lambda plan: -plan.fitness)


@dataclass(eq=False, kw_only=True)
class Breeder(Planner[State, Action]):
    population: Annotated[int, "plans that pass from one generation to the next"] = 1
    length: Annotated[int, "actions in a plan"] = 12
    gene_size: Annotated[int, "actions in a gene, which crossover and mutation keep together"] = 1
    offspring: Annotated[int, "children in a generation"] = 1
    elitism: Annotated[bool, "the best parents survive, however good the children are"] = False
    elites: Annotated[int, "how many parents elitism saves"] = 1
    keep_parents: Annotated[bool, "parents compete with their children, rather than make way for them"] = True
    operators: Annotated[Literal["mutation", "crossover", "both"], "what makes a child"] = "both"
    mutation: Annotated[
        Literal["uniform", "one-gene", "softmax"], "which genes change: each by chance, any, or an early one"
    ] = "uniform"
    mutation_rate: Annotated[float, "the chance that uniform mutation draws a gene anew"] = 0.3
    mutation_genes: Annotated[int, "the fewest genes to draw anew; one-gene and softmax take 0 as 1"] = 0
    selection: Annotated[Literal["rank", "tournament", "roulette"], "how a parent is chosen"] = "tournament"
    tournament: Annotated[float, "the share of the population in a tournament"] = 0.4
    crossover: Annotated[Literal["uniform", "one-point", "two-point"], "how two parents mix"] = "one-point"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check("population", "length", "offspring", "elites", least=1, most=MOST)
        self.check("gene_size", least=1, most=self.length)
        self.check("mutation_rate", "tournament", least=0, most=1)
        self._starts = range(0, self.length, self.gene_size)
        self.check("mutation_genes", least=0, most=len(self._starts))
        if self.elitism and self.elites >= self.population:
            raise ValueError(
                f"the elites leave no room for a child. Make population {self.elites + 1} or more."
            )
        if self.operators == "crossover" and self.population < 2:
            raise ValueError("crossover alone needs two parents. Make population 2 or more.")

    def child(self, parents: Sequence[Plan[Action]]) -> Plan[Action]:
        others = list(parents)
        genes = self._genes(others.pop(self._select(others)))
        if others and self.operators != "mutation":
            genes = CROSSOVERS[self.crossover](genes, self._genes(others[self._select(others)]), self.random)
        if self.operators != "crossover":
            genes = self._mutate(genes)
        return Plan([action for gene in genes for action in gene][: self.length])

    def survivors(
        self, parents: Sequence[Plan[Action]], children: Sequence[Plan[Action]]
    ) -> list[Plan[Action]]:
        """Choose the next generation, the fittest first. A child wins a tie, so plans drift over plateaus."""
        parents, saved = fittest_first(parents), self.elites if self.elitism else 0
        elites, others = parents[:saved], parents[saved:]
        queue = fittest_first([*children, *others]) if self.keep_parents else fittest_first(children) + others
        return fittest_first((elites + queue)[: self.population])

    def _genes(self, plan: Plan[Action]) -> Sequence[Gene[Action]]:
        if self.gene_size == 1:
            return list(zip(plan.actions))
        return [tuple(plan.actions[start : start + self.gene_size]) for start in self._starts]

    def _select(self, plans: Sequence[Plan[Action]]) -> int:
        if len(plans) == 1:
            return 0
        select = operators.SELECTIONS[self.selection]
        if self.selection == "tournament":
            select = partial(operators.tournament_selection, size=max(round(self.tournament * len(plans)), 1))
        return select([plan.fitness for plan in plans], self.random)

    def _mutate(self, genes: Sequence[Gene[Action]]) -> Sequence[Gene[Action]]:
        blank: Gene[Action] = (None,) * self.gene_size
        count = self.mutation_genes if self.mutation == "uniform" else self.mutation_genes or 1
        if self.mutation == "softmax":
            return operators.softmax_mutation(genes, count, lambda *_: blank, self.random)
        rate = self.mutation_rate if self.mutation == "uniform" else 0
        return operators.uniform_mutation(genes, rate, lambda *_: blank, self.random, count)
