"""Checking each step of a first-order proof. Labels and citations are judged as in a propositional one."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations_with_replacement, product

from kb.deadline import Deadline
from kb.fol.grading.inference import Clause, Effort, Inference, Pivots, applied, are_unified, without_trivial
from kb.fol.grading.notation import Binding, FirstOrderNotation
from kb.fol.grading.premises import Matcher, Naming, Skolems
from kb.fol.prover.clause import Rule, derive, without
from kb.fol.question import Question
from kb.fol.sentences import ForAll, Predication, Quantifier, disjunction, free_variables, symbols
from kb.fol.terms import EQUALS, Substitution, Term, is_variable, substitute, variables, written
from kb.fol.unification import unify
from kb.formula import FALSE, Atom, Formula, Not, Or
from kb.grading.judging import Judge, step_name
from kb.grading.justification import Cue
from kb.grading.layout import Label
from kb.grading.notation import remembered
from kb.grading.reading import Step

SECONDS = 1.0  # to decide whether a stage of a conversion follows from a sentence
EQUALITY_RULE = re.compile(r"(?i)(?:para|de)mod|rewrit")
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
        self.literals: dict[Step, Clause] = {}  # of the clauses so far, with their Skolem constants settled
        self.skolems, self.constants, self.variables = Skolems(), set[str](), set("xyz")

    def understands(self, step: Step) -> bool:
        """A stage of a conversion that has Skolem symbols is not checked. No later step rests on one."""
        is_checked = _clause(step.formula) is not None or symbols([step.formula]) <= self.notation.symbols
        return is_checked and super().understands(step)

    def refutes_without(self, wrong: Collection[Step]) -> bool:
        self.skolems, self.constants, self.variables = Skolems(), set(), set("xyz")
        return super().refutes_without(wrong)

    def fault_in(self, step: Step) -> str | None:
        if step.error:
            return super().fault_in(step)
        if step.label and self.labelled[step.label] is not step:
            return f"an earlier step has the number {step.label} too."
        for part in step.formula.parts():
            if isinstance(part, Atom):
                return f"{part} is no atomic sentence of this exercise."
        if (clause := _clause(step.formula)) is None:
            return self.fault_in_sentence(step)
        self.literals[step], self.effort = self.settled(clause), Effort()
        try:
            return self.fault_in_clause(step)
        except (OverflowError, RecursionError):
            return "it is too large to be checked. Take smaller steps, and give their parents and unifiers."

    def settled(self, clause: Clause) -> Clause:
        return applied({name: (name,) for name in self.constants}, clause)

    def fault_in_sentence(self, step: Step) -> str | None:
        if len(step.claims.cited) > 1:
            return f"{step.formula} is not a clause. Convert it to CNF, and give each clause a step."
        if symbols([step.formula]) <= self.notation.symbols and not any(self.is_from(step.formula)):
            return f"{step.formula} does not follow from any sentence or from the negated query."
        return None

    def is_from(self, formula: Formula) -> Iterator[bool]:
        formula = _closed(formula)
        yield formula in self.sources
        for source in self.sources:
            if symbols([formula]) <= symbols([source]):
                yield _entails(source, formula)

    def fault_in_clause(self, step: Step) -> str | None:
        claims = step.claims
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

    # Premises

    def fault_in_premise(self, step: Step) -> str | None:
        clause = self.literals[step]
        options = [
            (source, naming)
            for source in self.sources
            for naming in Matcher(source, self.effort).namings(clause)
            if all(map(self.may_be_variable, naming.variables.values()))
        ]
        named = self.sources_named_by(step)
        fresh = [(source, naming) for source, naming in options if not self.stale_name(source, naming)]
        if fitting := [naming for source, naming in fresh if source in named]:
            fitting.sort(key=lambda naming: len(naming.symbols))
            if not self.skolems.admit([each.symbols for each in fitting], step_name(step), self.effort):
                return self.reuse([*fitting[0].symbols])
            self.constants |= {name for name, meaning in fitting[0].symbols.items() if not meaning.arity}
            self.variables |= set(fitting[0].variables.values())
            self.literals[step] = self.settled(clause)
            return None
        if fresh:
            source = "the negated query" if fresh[0][0] == self.denial else fresh[0][0]
            return f"{_written(clause)} comes from {source}, which is not the source that it names."
        if options:
            return self.stale_name(*options[0])
        for source in named:
            for naming in Matcher(source, self.effort, lenient=True).namings(clause):
                for _, term in sorted(naming.extra, key=str):
                    return (
                        f"{_written(clause)} is not rightly Skolemised: {written(term)} should be a new "
                        "symbol of its own, applied to the variables universally quantified before it."
                    )
        return f"{_written(clause)} is not a clause of any sentence or of the negated query."

    def may_be_variable(self, name: str) -> bool:
        stem = _stem(name)
        return name[0].islower() or len(stem) < 2 or stem in map(_stem, self.notation.variables)

    def stale_name(self, source: Formula, naming: Naming) -> str | None:
        bound = {part.variable.lstrip("$?") for part in source.parts() if isinstance(part, Quantifier)}
        taken = {*bound, *self.variables, *naming.variables.values(), *(term for _, term in naming.extra)}
        for name, meaning in naming.symbols.items():
            if name in self.notation.symbols:
                return f"{name} cannot be a Skolem symbol, since the exercise uses it. Choose a new name."
            if name in taken and not meaning.arity:
                return f"{name} is a variable. What is said to exist needs a Skolem constant with a new name."
        return None

    def reuse(self, names: Sequence[str]) -> str:
        name = next(name for name in names if name in self.skolems.first_uses)
        earlier = f"step {self.skolems.first_uses[name]}"
        return f"the Skolem symbol {name} stands for something else in {earlier}. Choose a new name."

    def sources_named_by(self, step: Step) -> list[Formula]:
        """Narrow the sources to those that a justification allows."""
        claims, sources = step.claims, [*self.sources]
        if claims.names_the_query:
            sources = [self.denial]
        elif Cue.KB in claims.cues:
            sources = [*self.told]
        quoted = [_closed(each) for each in claims.quoted if isinstance(each, Quantifier) or each.operands]
        quoted = [each for each in quoted if not each.atoms and symbols([each]) <= self.notation.symbols]
        if quoted and not claims.names_the_query:
            exact = [source for source in sources if source in quoted]
            sources = exact or [
                each for each in sources if any(_entails(each, formula) for formula in quoted)
            ]
        if claims.cited and (label := claims.cited[0]).prefix not in self.foreign:
            parent = self.step_called(label)
            if label in self.named:
                return [source for source in sources if source == self.named[label]]
            if (
                parent and parent.line < step.line and parent not in self.literals
            ):  # it lists a whole sentence
                return [
                    each for each in sources if parent.error or symbols([each]) & symbols([parent.formula])
                ]
            if Cue.SAME_SOURCE not in claims.cues and not claims.names_the_query:
                by_number = [sentence for name, sentence in self.named.items() if name[1:] == label[1:]]
                meant = by_number or [*self.told, self.denial][label.number - 1 : label.number]
                return [source for source in sources if source in meant]
        return sources

    # Inferences

    def fault_in_inference(self, step: Step, cited: Sequence[Step]) -> str | None:
        """With fewer than two parents cited, look for the others."""
        if any(parent.error or parent.formula.atoms for parent in cited):
            return None  # what was meant there is unknown, and has been blamed
        if sentences := [parent for parent in cited if parent not in self.literals]:
            return f"step {step_name(sentences[0])} is not a clause. Convert it to CNF first."
        if len(cited) == 2:
            return self.fault_with_parents(step, cited)
        clauses = [each for each in self.earlier if each in self.literals]
        groups = [*((each,) for each in clauses), *combinations_with_replacement(clauses, 2)]
        for parents in (group for group in groups if set(cited) <= set(group)):
            self.effort = Effort()
            if next(self.derivations(step, parents, self.notation.unifier_in(step.claims.text)), False):
                return None
        if cited and Cue.RESOLVENT not in step.claims.cues:
            return self.fault_with_parents(step, cited)
        others = f"step {step_name(cited[0])} and another" if cited else "two earlier steps"
        return f"{_written(self.literals[step])} is not the resolvent of {others}."

    def fault_with_parents(self, step: Step, parents: Sequence[Step]) -> str | None:
        bindings, clause = self.notation.unifier_in(step.claims.text), self.literals[step]
        names = f"step{'s' * (len(parents) - 1)} {' and '.join(map(step_name, parents))}"
        if any(self.derivations(step, parents, bindings)):
            return None
        if bindings and any(self.derivations(step, parents, [])):
            unifier = ", ".join(f"{written(left)}/{written(right)}" for left, right in bindings)
            return f"{_written(clause)} follows from {names}, but not with the unifier {{{unifier}}}."
        if any(self.derivations(step, parents, [], any_pivot=True)):
            return f"{names} are not resolved on {step.claims.pivots[0]}."
        if len(parents) == 1:
            return f"{_written(clause)} does not follow from {names} alone."
        if EQUALITY_RULE.search(step.claims.text):
            return f"{_written(clause)} does not come from {names} by replacing equals with equals."
        if not (resolvents := dict.fromkeys(self.resolvents(*self.apart(parents)))):
            return f"{names} do not clash: no atom in one unifies with a negated atom in the other."
        return f"resolving {names} gives {' or '.join(resolvents)}, not {_written(clause)}."

    def derivations(
        self, step: Step, parents: Sequence[Step], bindings: Sequence[Binding], any_pivot: bool = False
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
        stated = {
            re.split(r"[( ]", pivot)[0] for pivot in step.claims.pivots
        } & self.notation.predicates.keys()
        for theta in self.unifiers(bindings, variables(atom for clause in clauses for _, atom in clause), {}):
            for pivots in (pivots for way in ways for pivots in way(theta)):
                is_named = any_pivot or not pivots or stated <= {pivots[0][1][0]}
                if is_named and (not bindings or are_unified(pivots, theta)):
                    yield True

    def apart(self, parents: Sequence[Step]) -> list[Clause]:
        """Mark each variable with its parent."""
        clauses = [self.literals[parent] for parent in sorted(parents, key=lambda parent: parent.line)]
        return [
            applied({name: f"{name}\0{n}" for name in variables(atom for _, atom in clause)}, clause)
            for n, clause in enumerate(clauses)
        ]

    def unifiers(
        self, bindings: Sequence[Binding], known: list[Term], theta: Substitution
    ) -> Iterator[Substitution]:
        """Yield each reading of a stated unifier. Its x may be either parent's, or both's."""
        if not bindings:
            yield theta
            return
        [(_, (_, left, right))] = self.settled([(True, (EQUALS, *bindings[0]))])
        left, right = (left, right) if is_variable(left) else (right, left)  # some books write John/x
        if not is_variable(left):
            return
        names, targets = variables([right]), _meanings(left, known)
        for choice in product(*(_meanings(name, known) or [name] for name in names)):
            value = substitute(dict(zip(names, choice, strict=True)), right)
            for bound in [*([each] for each in targets), *[targets] * (len(targets) > 1)]:
                self.effort.spend()
                wider = dict(theta)
                if all(unify(name, value, wider) for name in bound):
                    yield from self.unifiers(bindings[1:], known, wider)

    def resolvents(self, first: Clause, second: Clause) -> Iterator[str]:
        for a, b, theta in Inference((), self.effort).clashes(first, second, {}):
            literals = derive([*without(first, a), *without(second, b)], Rule.RESOLVE, (), theta)
            names: Substitution = {}
            for marked, number in (literals.renaming or {}).items():
                plain = str(marked).split("\0")[0]
                names[number] = plain + "'" * (plain in names.values())
            yield _written(without_trivial(applied(names, literals.literals)))


def _meanings(name: Term, known: list[Term]) -> list[Term]:
    """List the parents' variables that a name may mean. One that neither has comes of standardising apart."""
    plain = {each: each.split("\0")[0] for each in known}
    shared = [each for each in reversed(known) if [*plain.values()].count(plain[each]) > 1]
    return (
        [each for each in known if plain[each] == name]
        or [each for each in reversed(known) if plain[each] == name.rstrip("'")]
        or [each for each in known if _stem(plain[each]) == _stem(name)]
        or shared
    )


def _stem(name: str) -> str:
    return name.rstrip("'_0123456789₀₁₂₃₄₅₆₇₈₉")


def _clause(formula: Formula) -> Clause | None:
    """Give the literals, if the formula is a clause, perhaps with its universal quantifiers written out."""
    while isinstance(formula, ForAll):
        formula = formula.body
    return formula.fold(_literals)


def _literals(part: Formula, operands: list[Clause | None]) -> Clause | None:
    match part, operands:
        case Predication(), _:
            return [(True, part.atom)]
        case Not(), [[(positive, atom)]]:
            return [(not positive, atom)]
    if None in operands or not (isinstance(part, Or) or part == FALSE):
        return None
    return [literal for clause in operands for literal in clause or ()]


def _closed(formula: Formula) -> Formula:
    return ForAll.over(free_variables(formula), formula)


@remembered
def _entails(source: Formula, formula: Formula) -> bool:
    """What cannot be decided soon is let pass: it is a claim about a source, on which no step rests."""
    with suppress(TimeoutError):
        return Question([source], formula, Deadline(SECONDS)).answer()
    return True


def _written(clause: Clause) -> str:
    return str(disjunction(clause)) if clause else "the empty clause"
