"""Checking each step of a first-order proof. Labels and citations are judged as in a propositional one."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from kb.fol.grading.conversion import (
    arities,
    closed,
    converts_to,
    entails,
    entails_in_time,
    is_instance,
    without_universals,
)
from kb.fol.grading.inference import (
    Clause,
    Effort,
    Inference,
    Pivots,
    applied,
    are_unified,
    is_pivot,
    without_trivial,
)
from kb.fol.grading.notation import DEFINED, Binding, FirstOrderNotation
from kb.fol.grading.premises import Matcher, Naming, Skolems, conversions, is_too_large
from kb.fol.grading.unifiers import as_meant, stem, unifiers
from kb.fol.prover.clause import Rule, derive, without
from kb.formula import FALSE, Atom, Formula, Not, Or
from kb.grading.conversion import sources_that
from kb.grading.judging import Judge, step_name
from kb.grading.justification import Cue
from kb.grading.layout import Label
from kb.grading.reading import Step
from kb.syntax.first_order.formulas import (
    ForAll,
    Predication,
    Quantifier,
    disjunction,
    free_variables,
    instantiate,
    symbols,
)
from kb.syntax.first_order.terms import EQUALS, Literal, Substitution, variables, written

PAIR_EFFORT = 10  # the tries that looking at one pair of possible parents counts for
INSTANCE_RULE = re.compile(r"(?i)instan|subst|speciali|(?:universal|∀|forall)[ -]?e|\bU[IE]\b")
ONLY_A_CITATION = re.compile(r"\W*+(?:from )?(?:step )?\w++\W*+")
EQUALITY_RULE = re.compile(r"(?i)(?:para|de)mod|rewrit")
EMPTY_UNIFIER = re.compile(r"\{\s*+\}|∅")
Way = Callable[[Substitution], Iterator[Pivots]]


class FirstOrderJudge(Judge):
    def __init__(
        self,
        steps: Sequence[Step],
        told: Sequence[Formula],
        query: Formula,
        named: Mapping[Label, Formula],
        notation: FirstOrderNotation,
    ) -> None:
        super().__init__(steps, told, query, named)
        self.notation, self.effort = notation, Effort()
        self.sources_with_symbol = defaultdict[str, list[Formula]](list)
        for source in self.sources:
            for name in symbols([source]) - {EQUALS}:
                self.sources_with_symbol[name].append(source)
        self.is_hasty = False  # whether to try only the likely readings of a premise
        self.unchecked: set[Step] = set()  # the steps of which a claim was left open

    def understands(self, step: Step) -> bool:
        return step not in self.unchecked and super().understands(step)

    def start(self, struck: Collection[Step]) -> None:
        super().start(struck)
        self.literals: dict[Step, Clause] = {}  # of the clauses so far, with their Skolem constants settled
        self.skolems, self.constants, self.variables = Skolems(), set[str](), set("xyz")
        self.stages: dict[Step, Formula] = {}  # the other steps so far, settled and closed

    def keys(self, step: Step) -> Iterable[Hashable]:
        if step in self.literals:
            return dict.fromkeys(key for literal in self.literals[step] for key in _keys(literal))
        return self.names_in(step.formula) if step in self.stages else [None]

    def names_in(self, formula: Formula) -> Collection[str]:
        names = {part.atom[0] for part in formula.parts() if isinstance(part, Predication)}
        return [name for name in sorted(names) if name != EQUALS and not DEFINED.fullmatch(name)]

    def likely_sources(self, step: Step) -> list[Formula]:
        names = symbols([step.formula]) & self.sources_with_symbol.keys() if self.is_hasty else ()
        return min(
            map(self.sources_with_symbol.__getitem__, sorted(names)),
            key=len,
            default=super().likely_sources(step),
        )

    def fault_in(self, step: Step) -> str | None:
        if step.label and self.labelled[step.label] is not step:
            return f"an earlier step has the number {step.label} too."
        for part in step.formula.parts():
            if isinstance(part, Atom):
                return f"{part} is no atomic sentence of this exercise."
        self.effort = Effort()
        if (clause := _clause(step.formula)) is None:
            self.is_hasty = False
            return self.fault_in_stage(step)
        self.literals[step] = self.settled(clause)
        if not self.fault_in_clause(step, is_hasty=True):
            return None
        self.effort = Effort()
        fault = self.fault_in_clause(step, is_hasty=False)
        return None if fault and self.may_be_converted(step) and self.is_rewriting(step) else fault

    def may_be_converted(self, step: Step) -> bool:
        return len(step.claims.cited) < 2 and Cue.RESOLVENT not in step.claims.cues and not step.claims.pivots

    def settled(self, clause: Clause) -> Clause:
        return applied({name: (name,) for name in self.constants}, clause)

    def fault_in_clause(self, step: Step, *, is_hasty: bool) -> str | None:
        claims, self.is_hasty = step.claims, is_hasty
        parents = [parent for parent in self.cited_by(step) if parent in self.literals and parent is not step]
        if len(claims.cited) > 1 or Cue.RESOLVENT in claims.cues or claims.pivots:
            return self.fault_in_citations(step) or self.fault_in_inference(step, self.cited_by(step))
        if not (fault := self.fault_in_premise(step)):
            return None
        if (
            parents
            and claims.cited[0] not in self.named
            and (claims.names_the_query or not claims.is_premise)
        ):
            return self.fault_in_inference(step, parents)
        if claims.is_premise or claims.cited or claims.quoted:
            return fault
        if not self.fault_in_inference(step, []):
            return None
        return fault.replace(
            "negated query.", "negated query, nor does it follow from earlier steps by one rule."
        )

    # Stages: whole sentences, and what they become on the way to their clauses

    def fault_in_stage(self, step: Step) -> str | None:
        """A stage has clauses of a source, perhaps with Skolem symbols put in, or is equivalent to one."""
        if len(step.claims.cited) > 1:
            fault: str | None = (
                f"{step.formula} is not a clause. Convert it to CNF, and give each clause a step."
            )
        elif (fault := self.fault_in_premise(step)) and self.is_rewriting(step):
            fault = None
        if fault:  # later steps may go on from it, with its new names for constants
            self.constants |= self.new_names(step.formula)
        self.stages[step] = closed(self.settled_stage(step))
        self.origins[step] = [self.stages[step], *([] if fault else self.origins[step])]
        return fault

    def is_rewriting(self, step: Step) -> bool:
        """Try the conversions that change the clauses. They bring no new symbol: only Skolemising does."""
        stage, named, text = closed(self.settled_stage(step)), self.sources_named_by(step), step.claims.text
        unifier, parent = self.notation.unifier_in(text), self.stage_cited_by(step)
        may_be_instance = (
            unifier or INSTANCE_RULE.search(text) or (parent and ONLY_A_CITATION.fullmatch(text))
        )
        if may_be_instance and any(self.instantiates(step, source) for source in named):
            self.origins[step] = []
            if unifier:
                self.unchecked.add(step)
            return True
        sources = [each for each in named if arities(stage) <= arities(each)]
        found = sources_that(lambda source: converts_to(source, stage), sources)
        if not (found or step in self.literals or step.claims.cited):
            found = self.joined_in(stage, converts_to)
        if found:
            self.origins[step] = found
        return bool(found)

    def instantiates(self, step: Step, source: Formula) -> bool:
        """Say whether a step is the source, or one of its clauses, with terms for universal variables."""
        stage = self.settled_stage(step)
        if not symbols([stage]) <= {*self.notation.symbols, *self.skolems.first_uses}:
            return False
        if step in self.literals:
            inference = Inference(self.literals[step], self.effort)
            return any([*inference.instantiation(each, {})] for each in conversions(source)[0].clauses)
        return is_instance(stage, source)

    def settled_stage(self, step: Step, constants: Collection[str] = ()) -> Formula:
        return instantiate(step.formula, {name: (name,) for name in {*self.constants, *constants}})

    def new_names(self, formula: Formula) -> set[str]:
        """Gather the names that would be constants if no source said otherwise."""
        stems = {*"uvw", *map(stem, self.variables | self.notation.variables)}
        names = {*map(str, free_variables(formula)), *symbols([formula])} - self.notation.symbols
        return {name for name in names if stem(name) not in stems}

    # Premises

    def fault_in_premise(self, step: Step) -> str | None:
        named, clause = self.sources_named_by(step), self.literals.get(step)
        if any(parent in self.undecided for parent in self.cited_by(step)):
            raise OverflowError
        options = [
            (each, naming)
            for each in dict.fromkeys([*self.likely_sources(step), *named])
            for naming in self.namings(step, each)
        ]
        fresh = [(source, naming) for source, naming in options if not self.stale_name(source, naming)]
        if self.is_hasty and not step.claims.is_premise:  # z1 is a Skolem constant only if no inference fits
            fresh = [each for each in fresh if {*"uvwxyz"}.isdisjoint(map(stem, each[1].symbols))]
        if fitting := [naming for source, naming in fresh if source in named]:
            fitting.sort(key=lambda naming: len(naming.symbols))
            if not self.skolems.admit([each.symbols for each in fitting], step_name(step), self.effort):
                return self.reuse([*fitting[0].symbols])
            self.constants |= {name for name, meaning in fitting[0].symbols.items() if not meaning.arity}
            self.variables |= set(fitting[0].variables.values())
            self.origins[step] = [*dict.fromkeys(source for source, _ in fresh if source in named)]
            if clause is not None:
                self.literals[step] = self.settled(clause)
            if self.notation.unifier_in(step.claims.text):
                self.unchecked.add(step)
            return None
        shown = str(step.formula) if clause is None else _written(clause)
        if fresh:
            source = "the negated query" if fresh[0][0] == self.denial else fresh[0][0]
            return f"{shown} comes from {source}, which is not the source that it names."
        if options and (fault := self.stale_name(*options[0])):
            return fault
        if not self.is_hasty and any(map(is_too_large, named)):
            raise OverflowError
        for source in named:
            for naming in self.namings(step, source, lenient=True):
                terms = [term for _, term in naming.extra if written(term) in str(step.formula)]
                for term in sorted(terms, key=lambda term: (len(variables([term])), written(term))):
                    return (
                        f"{shown} is not rightly Skolemised: {written(term)} should be a new "
                        "symbol of its own, applied to the variables universally quantified before it."
                    )
        relation = "is not a right conversion of" if clause is None else "is not a clause of"
        if parent := self.stage_cited_by(step):
            return f"{shown} {relation} step {step_name(parent)}."
        return f"{shown} {relation} any sentence or of the negated query."

    def namings(self, step: Step, source: Formula, lenient: bool = False) -> list[Naming]:
        matcher = Matcher(source, self.effort, lenient)
        if step in self.literals:
            found = [*matcher.namings(self.literals[step])]
        else:  # a free name beside a quantifier must not be taken for an argument of a Skolem function
            is_quantified = any(isinstance(part, Quantifier) for part in step.formula.parts())
            constants = self.new_names(step.formula) if is_quantified else ()
            stage = self.settled_stage(step, constants)
            found = matcher.namings_of_stage(stage, lambda: entails(closed(stage), source))
        return [each for each in found if lenient or all(map(self.may_be_variable, each.variables.values()))]

    def may_be_variable(self, name: str) -> bool:
        return name[0].islower() or len(stem(name)) < 2 or stem(name) in map(stem, self.notation.variables)

    def stale_name(self, source: Formula, naming: Naming) -> str | None:
        bound = {part.variable.lstrip("$?") for part in source.parts() if isinstance(part, Quantifier)}
        taken = {*bound, *self.variables, *naming.variables.values(), *(term for _, term in naming.extra)}
        for name, meaning in naming.symbols.items():
            if name in self.notation.symbols:
                return f"{name} cannot be a Skolem symbol, since the exercise uses it. Choose a new name."
            if name in symbols([source]):
                return f"{name} cannot be a Skolem symbol, since {source} has it. Choose a new name."
            if name in taken and not meaning.arity:
                return f"{name} is a variable. What is said to exist needs a Skolem constant with a new name."
        return None

    def reuse(self, names: Sequence[str]) -> str:
        name = next(name for name in names if name in self.skolems.first_uses)
        earlier = f"step {self.skolems.first_uses[name]}"
        return f"the Skolem symbol {name} stands for something else in {earlier}. Choose a new name."

    def sources_named_by(self, step: Step) -> list[Formula]:
        """Narrow the sources to those that a justification allows."""
        claims, sources = step.claims, self.likely_sources(step)
        if claims.names_the_query:
            sources = [self.denial]
        elif Cue.KB in claims.cues:
            sources = [each for each in sources if each != self.denial or each in self.told]
        quoted = [closed(each) for each in claims.quoted if isinstance(each, Quantifier) or each.operands]
        quoted = [each for each in quoted if not each.atoms and symbols([each]) <= self.notation.symbols]
        if quoted and not claims.names_the_query:
            exact = [source for source in sources if source in quoted]
            sources = exact or [
                each
                for each in sources
                if any(entails_in_time(each, formula) is not False for formula in quoted)
            ]
        if claims.cited and (label := claims.cited[0]).prefix not in self.foreign:
            parent = self.step_called(label)
            if label in self.named:
                return [source for source in sources if source == self.named[label]]
            if parent and parent.line < step.line and (parent.error or parent.formula.atoms):
                return sources  # what was meant there is unknown
            if stage := self.stage_cited_by(step):
                is_allowed = not claims.is_premise or self.may_rest_on(stage, sources)
                if is_allowed and self.gives(self.stages[stage], step):
                    return self.origins[stage]
                if not claims.is_premise:  # whereas "premise 2" may count the sentences
                    return [each for each in self.origins[stage] if each == self.stages[stage]]
            elif (
                parent
                and parent in self.literals
                and parent.line < step.line
                and step not in self.literals
                and not claims.is_premise
            ):
                sentence = [] if self.is_listed(parent, step) else self.told[label.number - 1 : label.number]
                return [closed(disjunction(self.literals[parent])), *sentence]
            if Cue.SAME_SOURCE not in claims.cues and not claims.names_the_query:
                by_number = [sentence for name, sentence in self.named.items() if name[1:] == label[1:]]
                meant = by_number or [*self.told, self.denial][label.number - 1 : label.number]
                return [source for source in sources if source in meant]
        stages = min((self.occurrences[name] for name in self.names_in(step.formula)), key=len, default=[])
        return [*sources, *(self.stages[each] for each in stages if self.may_rest_on(each, sources))]

    def may_rest_on(self, stage: Step, sources: Collection[Formula]) -> bool:
        return stage in self.blamed or any(each in sources for each in self.origins[stage])

    def is_listed(self, parent: Step, step: Step) -> bool:
        return isinstance(parent.formula, ForAll) or (parent.claims.is_premise and not parent.claims.cited)

    def stage_cited_by(self, step: Step) -> Step | None:
        cited = [each for each in self.cited_by(step) if each.line < step.line and each in self.stages]
        return cited[0] if cited and step.claims.cited[0] not in self.named else None

    def gives(self, sentence: Formula, step: Step) -> bool:
        formula = closed(self.settled_stage(step))
        if self.namings(step, sentence):
            return True
        return symbols([formula]) <= symbols([sentence]) and entails_in_time(sentence, formula) is not False

    # Inferences

    def fault_in_inference(self, step: Step, cited: Sequence[Step]) -> str | None:
        """With fewer than two parents cited, look for the others."""
        if any(parent.error or parent.formula.atoms for parent in cited):
            return None  # what was meant there is unknown, and has been blamed
        if any(parent in self.undecided and parent not in self.literals for parent in cited):
            raise OverflowError
        if sentences := [parent for parent in cited if parent not in self.literals]:
            return f"step {step_name(sentences[0])} is not a clause. Convert it to CNF first."
        if step.claims.quoted:
            self.unchecked.add(step)
        if len(cited) == 2:
            return self.fault_with_parents(step, cited)
        bindings = self.unifier_of(step)
        for parents in self.likely_groups(self.literals[step], cited):
            self.effort.spend(PAIR_EFFORT)
            if set(cited) <= set(parents) and any(self.derivations(step, parents, bindings)):
                return None
        if cited and Cue.RESOLVENT not in step.claims.cues:
            return self.fault_with_parents(step, cited)
        others = f"step {step_name(cited[0])} and another" if cited else "two earlier steps"
        return f"{_written(self.literals[step])} is not the resolvent of {others}."

    def likely_groups(self, clause: Clause, cited: Sequence[Step]) -> Iterator[tuple[Step, ...]]:
        """One parent has the clause's rarest literal and the other clashes with it, or has an equation."""
        latest = [each for each in self.earlier[-1:] if each in self.literals]  # most proofs go on from it
        origins = [self.clauses_like(literal) for literal in without_trivial(clause)]
        every = [self.occurrences[()]]
        rarest = min(origins, key=lambda lists: sum(map(len, lists)), default=every)
        equations = self.occurrences[True, EQUALS, "open"]
        for left in cited or chain(latest, *map(reversed, rarest)):
            yield (left,)
            for positive, atom in self.literals[left]:
                for rights in self.clauses_like((not positive, atom)):
                    yield from ((left, right) for right in reversed(rights))
            yield from ((left, right) for right in reversed(equations))
        for left in reversed(self.occurrences[()] if equations else []):
            yield from ((left, right) for right in reversed(equations))

    def clauses_like(self, literal: Literal) -> list[list[Step]]:
        """Give the lists of the earlier clauses with a literal that may unify with this one."""
        positive, atom = literal
        ground = (positive, atom[0], "ground") if variables([atom]) else literal
        return [self.occurrences[ground], self.occurrences[positive, atom[0], "open"]]

    def fault_with_parents(self, step: Step, parents: Sequence[Step]) -> str | None:
        bindings, clause = self.unifier_of(step), self.literals[step]
        names = f"step{'s' * (len(parents) - 1)} {' and '.join(map(step_name, parents))}"
        if any(self.derivations(step, parents, bindings)):
            is_misplaced = step.claims.names_the_query and self.misplaces_the_query(step, *parents)
            return (
                f"the negated query does not give {names.replace(' and ', ' or ')}." if is_misplaced else None
            )
        if bindings is not None and any(self.derivations(step, parents, None)):
            unifier = ", ".join(f"{written(left)}/{written(right)}" for left, right in bindings)
            return f"{_written(clause)} follows from {names}, but not with the unifier {{{unifier}}}."
        if any(self.derivations(step, parents, None, any_pivot=True)):
            return f"{names} are not resolved on {step.claims.pivots[0]}."
        if len(parents) == 1:
            return f"{_written(clause)} does not follow from {names} alone."
        if EQUALITY_RULE.search(step.claims.text):
            return f"{_written(clause)} does not come from {names} by replacing equals with equals."
        if not (resolvents := dict.fromkeys(self.resolvents(*self.apart(parents)))):
            return f"{names} do not clash: no atom in one unifies with a negated atom in the other."
        return f"resolving {names} gives {' or '.join(resolvents)}, not {_written(clause)}."

    def unifier_of(self, step: Step) -> list[Binding] | None:
        """Give the stated unifier, if there is one. Beside the empty clause, {} may be just that clause."""
        is_empty = self.literals[step] and EMPTY_UNIFIER.search(step.claims.text)
        return self.notation.unifier_in(step.claims.text) or ([] if is_empty else None)

    def derivations(
        self, step: Step, parents: Sequence[Step], bindings: Sequence[Binding] | None, any_pivot: bool = False
    ) -> Iterator[bool]:
        """Yield True for each way in which a rule gives the step, with its stated unifier and pivot."""
        inference, clauses = Inference(self.literals[step], self.effort), self.apart(parents)
        rules = [inference.instantiation, inference.equality_factoring]
        ways: list[Way] = [partial(rule, clauses[0]) for rule in rules]
        if len(parents) == 2:
            ways = [
                partial(rule, clauses[0], clauses[1])
                for rule in (inference.resolution, inference.paramodulation)
            ]
        known = variables(atom for clause in clauses for _, atom in clause)
        in_use = [*known, *variables(atom for _, atom in self.literals[step])]
        stated = [] if any_pivot else [*filter(None, map(self.notation.pivot_in, step.claims.pivots))]
        stated = [as_meant(atom, in_use, self.constants) for atom in stated]
        meant = [as_meant((EQUALS, *each), in_use, self.constants)[1:] for each in bindings or ()]
        for theta in unifiers(meant, known, {}, self.effort):
            for pivots in (pivots for way in ways for pivots in way(theta)):
                is_named = all(is_pivot(atom, pivots) for atom in stated)
                if is_named and (bindings is None or are_unified(pivots, theta)):
                    yield True

    def apart(self, parents: Sequence[Step]) -> list[Clause]:
        """Mark each variable with its parent."""
        clauses = [self.literals[parent] for parent in sorted(parents, key=lambda parent: parent.line)]
        return [
            applied({name: f"{name}\0{n}" for name in variables(atom for _, atom in clause)}, clause)
            for n, clause in enumerate(clauses)
        ]

    def resolvents(self, first: Clause, second: Clause) -> Iterator[str]:
        for a, b, theta in Inference((), self.effort).clashes(first, second, {}):
            literals = derive([*without(first, a), *without(second, b)], Rule.RESOLVE, (), theta)
            names: Substitution = {}
            for marked, number in (literals.renaming or {}).items():
                plain = str(marked).split("\0")[0]
                names[number] = plain + "'" * (plain in names.values())
            yield _written(without_trivial(applied(names, literals.literals)))


def _clause(formula: Formula) -> Clause | None:
    """Give the literals, if the formula is a clause, perhaps with its universal quantifiers written out."""
    return without_universals(formula).fold(_literals)


def _literals(part: Formula, operands: list[Clause | None]) -> Clause | None:
    match part, operands:
        case Predication(), _:
            return [(True, part.atom)]
        case Not(), [[(positive, atom)]]:
            return [(not positive, atom)]
    if None in operands or not (isinstance(part, Or) or part == FALSE):
        return None
    return [literal for clause in operands for literal in clause or ()]


def _keys(literal: Literal) -> list[Hashable]:
    """An equation counts as open, since it matches either way round. Every clause has the key ()."""
    positive, atom = literal
    if atom[0] == EQUALS or variables([atom]):
        return [(), (positive, atom[0], "open")]
    return [(), (positive, atom[0], "ground"), literal]


def _written(clause: Clause) -> str:
    return str(disjunction(clause)) if clause else "the empty clause"
