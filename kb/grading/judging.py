"""Checking each step of a proof: that its clause follows, and in the way that its justification says."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

from kb.formula import FALSE, And, Formula, Iff, Implies, Not
from kb.grading.conversion import LIMITS, SECONDS, Clause, Relation, as_clause, converts_to, sources_that
from kb.grading.justification import Cue
from kb.grading.layout import Label
from kb.grading.notation import is_literal
from kb.grading.reading import Step
from kb.proofs.checker import opposite, resolvents, written
from kb.properties import equivalent, is_valid

TOO_LARGE = "it is too large to be checked. Take smaller steps, and give the parents of each."


class Judge:
    def __init__(
        self, steps: Sequence[Step], told: Sequence[Formula], query: Formula, named: Mapping[Label, Formula]
    ) -> None:
        self.steps, self.told, self.query, self.named = steps, told, query, named
        self.denial = Not(query)
        self.sources = dict.fromkeys([*told, self.denial])
        self.sources_with = defaultdict[str, list[Formula]](list)  # by the names in them
        for source in self.sources:
            for name in self.names_in(source):
                self.sources_with[name].append(source)
        self.clauses = {step: as_clause(step.formula) for step in steps}
        self.labelled = {step.label: step for step in reversed(steps) if step.label}
        self.numbered = {label[1:]: step for label, step in self.labelled.items()}
        self.prefixes = {label.prefix for label in self.labelled} - {""}
        self.undecided: list[Step] = []  # the steps whose check reached a limit
        self.warnings: list[str] = []
        # R2 and R4 cannot be positions in a list of two sentences: they are a handout's names for them.
        cited = [step.claims.cited[0] for step in steps if len(step.claims.cited) == 1]
        beyond = {label.prefix for label in cited if label.number > len(told) + 1}
        self.foreign = beyond - self.prefixes - {label.prefix for label in named} - {""}
        self.start(())

    def start(self, struck: Collection[Step]) -> None:
        self.earlier: list[Step] = []
        self.occurrences = defaultdict[Hashable, list[Step]](list)  # the earlier steps, by their `keys`
        self.blamed: list[Step] = []  # the wrong steps that later ones may still use
        self.struck = set(struck)  # the steps that they may not
        self.origins: dict[Step, list[Formula]] = {}  # the sources that each premise may have

    def admit(self, step: Step) -> None:
        self.earlier.append(step)
        for key in self.keys(step):
            self.occurrences[key].append(step)

    def keys(self, step: Step) -> Iterable[Hashable]:
        """Index a clause by its literals and as a whole, and a stage by its atoms."""
        if (clause := self.clauses[step]) is not None:
            return [*clause, clause]
        return [None] if step.error else [(name,) for name in step.formula.atoms]

    def names_in(self, formula: Formula) -> Collection[str]:
        return formula.atoms

    def likely_sources(self, step: Step) -> list[Formula]:
        """A step's source has all of its names, so the rarest of them narrows the search."""
        lists = [self.sources_with[name] for name in self.names_in(step.formula)]
        return min(lists, key=len) if lists else [*self.sources]

    def understands(self, step: Step) -> bool:
        cited = step.claims.cited
        return step.claims.understood and not (len(cited) == 1 and cited[0].prefix in self.foreign)

    def faults(self) -> Iterator[tuple[Step, str]]:
        """Yield each wrong step with its fault. The steps after it may still use its clause."""
        for step in self.steps:
            try:
                if not step.error and (fault := self.fault_in_every_reading(step)):
                    self.blamed.append(step)
                    yield step, fault
            except LIMITS:
                self.undecided.append(step)
            self.admit(step)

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

    def refutes_without(self, doubtful: Collection[Step]) -> bool:
        """Strike out these steps and all that needs them. Say whether the empty clause is left."""
        self.start(doubtful)
        for step in self.steps:
            try:
                is_right = step not in self.struck and not self.fault_in(step)
            except LIMITS:
                is_right = False
            if is_right:
                self.admit(step)
            else:
                self.struck.add(step)
        return frozenset() in map(self.clauses.get, self.earlier)

    def fault_in(self, step: Step) -> str | None:
        claims = step.claims
        if self.clauses[step] is None and not (len(claims.cited) < 2 and self.converts_sentences):
            return f"{step.formula} is not a clause. Convert it to CNF, and give each clause a step."
        if step.label and self.labelled[step.label] is not step:
            return f"an earlier step has the number {step.label} too."
        if len(claims.cited) > 1:
            return self.fault_in_citations(step) or self.fault_in_cited_resolvent(step)
        if Cue.RESOLVENT in claims.cues or claims.pivots:
            return self.fault_in_citations(step) or self.fault_without_parents(step)
        fault = self.fault_in_premise(step)
        if fault is None or claims.cues & {Cue.REWRITTEN, Cue.SAME_SOURCE}:
            return fault
        if claims.is_premise and not (claims.cited and claims.names_the_query):
            return fault  # whereas "from 4 and the negated query" may give two parents
        if not self.fault_in_citations(step) and not self.fault_without_parents(step):
            return None
        if claims.cited or claims.quoted:
            return fault
        return f"{fault[:-1]}, nor the resolvent of two earlier steps."

    @cached_property
    def converts_sentences(self) -> bool:
        """A proof may list whole sentences, if it goes on to take clauses from them."""
        listed: list[Step] = []
        for step in self.steps:
            if self.clauses[step] is None and not step.error:
                listed.append(step)
            elif listed and len(step.claims.cited) < 2:
                cites_one = any(self.clauses[parent] is None for parent in self.cited_by(step))
                if step.error or cites_one or any(self.gives(each.formula, step) for each in listed):
                    return True
        return False

    # Citations

    def step_called(self, label: Label) -> Step | None:
        """C3 may stand for 3, and 3 for C3, but not C3 for P3 in a proof that has labels of both kinds."""
        if label in self.labelled or label.prefix in self.prefixes:
            step = self.labelled.get(label) or self.labelled.get(label._replace(prefix=""))
        else:
            step = self.numbered.get(label[1:])
        if not step and label.number and label.suffix.isalpha():  # 2a is the first literal of step 2
            return self.step_called(label._replace(suffix=""))
        return None if step in self.struck else step

    def cited_by(self, step: Step) -> list[Step]:
        return [parent for label in step.claims.cited if (parent := self.step_called(label))]

    def fault_in_citations(self, step: Step) -> str | None:
        for label in step.claims.cited:
            if not (parent := self.step_called(label)):
                return f"it cites step {label}, which does not exist."
            if parent.line >= step.line:
                cited = "itself" if parent is step else f"step {label}, which comes later"
                return f"it cites {cited}. A step can use only earlier ones."
        if len(step.claims.cited) > 2:
            return f"it cites {len(step.claims.cited)} steps, but resolution takes two clauses at a time."
        return None

    # Resolvents

    def fault_in_cited_resolvent(self, step: Step) -> str | None:
        """A number that was given twice has been blamed once, and may then mean either step."""
        latest = {wrong.label: wrong for wrong in self.blamed}
        meant = [dict.fromkeys([first, latest.get(first.label, first)]) for first in self.cited_by(step)]
        faults = [self.fault_in_resolvent(step, *parents) for parents in product(*meant)]
        return faults[0] if all(faults) else None

    def fault_in_resolvent(self, step: Step, left: Step, right: Step) -> str | None:
        clause, first, second = self.clauses[step] or frozenset(), self.clauses[left], self.clauses[right]
        parents = f"steps {step_name(left)} and {step_name(right)}"
        if left.error or right.error:
            fits = all(parent.error or self.is_near(parent, clause) for parent in (left, right))
            return None if fits else f"{_written(clause)} cannot be a resolvent of {parents}."
        if first is None or second is None:
            sentence = left if first is None else right
            follows = Implies(left.formula & right.formula, step.formula)
            if sentence in self.blamed and is_valid(follows, timeout=SECONDS):
                return None
            return f"step {step_name(sentence)} is not a clause. Convert it to CNF first."
        options = dict(sorted(resolvents(first, second).items()))
        if not options:
            return f"{parents} do not clash: no atom is plain in one and negated in the other."
        if not (pivots := [atom for atom, resolvent in options.items() if resolvent == clause]):
            right_ones = " or ".join(map(_written, options.values()))
            if len(gone := [atom for atom in options if not clause & {atom, opposite(atom)}]) > 1:
                return (
                    f"it resolves on {' and '.join(gone)} at once, but a step removes only one atom. "
                    f"Resolving {parents} gives {right_ones}, which is always true."
                )
            return f"resolving {parents} gives {right_ones}, not {_written(clause)}."
        for pivot in step.claims.pivots:
            if pivot not in pivots:
                return f"{parents} are resolved on {pivots[0]}, not on {pivot}."
        if step.claims.names_the_query and self.misplaces_the_query(step, left, right):
            return f"neither of {parents} comes from the negated query."
        for formula in step.claims.quoted:
            is_pivot = is_literal(formula) and formula.atoms[0] in pivots
            is_conclusion = not clause and formula == self.query  # as in "contradiction, so Q"
            is_result = Cue.RESULT in step.claims.cues and as_clause(formula) == clause
            is_parent = self.stands_for(formula, left) or self.stands_for(formula, right)
            if not (is_pivot or is_conclusion or is_result or is_parent):
                return f"{formula} is neither one of {parents}, nor their pivot {pivots[0]}."
        return None

    def is_near(self, parent: Step, clause: Clause) -> bool:
        """A resolvent has all the literals of a parent but one."""
        return len((self.clauses[parent] or clause) - clause) == 1

    def misplaces_the_query(self, step: Step, *parents: Step) -> bool:
        is_conclusion = step.formula in (FALSE, self.query) and Cue.NEGATED not in step.claims.cues
        return not is_conclusion and not any(self.gives(self.denial, parent) for parent in parents)

    def stands_for(self, formula: Formula, parent: Step) -> bool:
        """A parent may be quoted as its clause, or as the sentence that the clause is from."""
        return as_clause(formula) == self.clauses[parent] or formula in self.origins.get(parent, ())

    def fault_without_parents(self, step: Step) -> str | None:
        """Look for two earlier steps that fit the little that the justification says."""
        clause, cited = self.clauses[step], self.cited_by(step)
        if clause is None:
            return f"{step.formula} is not a clause."
        faults = []
        for pair in self.likely_parents(clause, cited):
            left, right = sorted(pair, key=lambda parent: parent.line)
            gives_it = clause in resolvents(self.clauses[left] or (), self.clauses[right] or ()).values()
            if (gives_it or left.error or right.error) and all(parent in (left, right) for parent in cited):
                if not (fault := self.fault_in_resolvent(step, left, right)):
                    return None
                faults.append(fault)
        parents = f"step {step_name(cited[0])} and another" if cited else "two earlier steps"
        return faults[0] if faults else f"{_written(clause)} is not the resolvent of {parents}."

    def likely_parents(self, clause: Clause, cited: Sequence[Step]) -> Iterator[tuple[Step, Step]]:
        """One parent has the clause's rarest literal, and the other clashes with that parent."""
        unread = self.occurrences[None]
        rarest = min((self.occurrences[literal] for literal in clause), key=len, default=self.earlier)
        for left in cited or reversed(self.earlier if unread else rarest):
            if left.error:
                yield from ((left, right) for right in self.earlier if right is not left)
            elif self.is_near(left, clause):
                [pivot] = (self.clauses[left] or clause) - clause
                yield from ((left, right) for right in reversed(self.occurrences[opposite(pivot)]))

    # Premises, and steps that rewrite one other

    def fault_in_premise(self, step: Step) -> str | None:
        """Narrow the sources that give this step to those that its justification allows."""
        claims, clause = step.claims, self.clauses[step]
        shown = str(step.formula) if clause is None else _written(clause)
        cites = claims.cited and claims.cited[0].prefix not in self.foreign
        parent = self.rewritten_by(step) if cites else None
        origins = self.origins.get(parent, []) if parent else self.origins_of(step)
        if cites:
            if parent:
                if not claims.is_premise or parent in self.blamed or parent in self.undecided:
                    self.origins[step] = origins
                    return None
            elif (sentences := self.sentences_cited_by(step)) is None:
                fault = self.fault_in_citations(step)
                return fault or self.not_from_step(shown, claims.cited[0])
            elif not sentences:
                return f"it cites sentence {claims.cited[0]}, which does not exist."
            elif not (origins := [source for source in origins if source in sentences]):
                return f"{shown} is not a clause of {sentences[0]}, which it cites as {claims.cited[0]}."
        if not origins:
            is_repeat = clause is not None and self.occurrences[clause]  # as when B | B becomes B
            if (is_repeat and not claims.is_premise) or any(
                each in self.blamed for each in self.stages_of(step)
            ):
                return None
            if clause is None:
                return f"{shown} is not a right conversion of any sentence or of the negated query."
            return f"{shown} is not a clause of any sentence or of the negated query."
        self.origins[step] = fitting = [source for source in origins if self.may_be_from(step, source)]
        if fitting:
            return None
        source = "the negated query" if origins[0] == self.denial else origins[0]
        if claims.names_the_query and self.denial not in origins:
            return f"{shown} comes from {source}, not from the negated query."
        return f"{shown} comes from {source}, not from {claims.quoted[0] if claims.quoted else 'a sentence'}."

    def not_from_step(self, shown: str, label: Label) -> str:
        if (parent := self.step_called(label)) and self.clauses[parent] is None:
            return f"{shown} is not a right conversion of step {label}, nor one of its clauses."
        return f"{shown} does not follow from step {label} alone."

    def origins_of(self, step: Step) -> list[Formula]:
        """Find the sources that give a step, directly or through an earlier stage."""
        if origins := sources_that(lambda source: self.gives(source, step), self.likely_sources(step)):
            return origins
        if self.clauses[step] is None and (joined := self.joined_in(step.formula, converts_to)):
            return joined
        return [source for stage in self.stages_of(step) for source in self.origins.get(stage, ())]

    def joined_in(self, stage: Formula, converts: Relation) -> list[Formula]:
        """A stage may be all of KB, or of KB & ~α, as in the textbook. Give the sources in it."""
        for sources in [*self.told, self.denial], [*self.told]:
            names = {name for source in sources for name in self.names_in(source)}
            if len(sources) > 1 and names == set(self.names_in(stage)):
                whole = And(*sources)
                if converts(whole, stage) and converts(stage, whole):
                    return sources
        return []

    def stages_of(self, step: Step) -> list[Step]:
        stages = min((self.occurrences[name,] for name in step.formula.atoms), key=len, default=[])
        return [stage for stage in stages if self.gives(stage.formula, step)]

    def may_be_from(self, step: Step, source: Formula) -> bool:
        """Say whether the kind of source that a step names, and the formula that it quotes, fit this one."""
        claims = step.claims
        if claims.names_the_query:
            if source != self.denial or self.query in claims.quoted:
                return source == self.denial
        elif Cue.KB in claims.cues and source == self.denial and source not in self.told:
            return False
        return not claims.quoted or any(self.is_form_of(source, quoted, step) for quoted in claims.quoted)

    def rewritten_by(self, step: Step) -> Step | None:
        """Find the one earlier step that this one cites and follows from."""
        parent = self.step_called(step.claims.cited[0])
        if parent is None or parent.line >= step.line:
            return None
        if parent.error:
            return None if step.claims.is_premise else parent
        if Cue.SAME_SOURCE in step.claims.cues:
            return parent if any(self.gives(s, step) for s in self.origins.get(parent, ())) else None
        return parent if self.gives(parent.formula, step) else None

    def sentences_cited_by(self, step: Step) -> list[Formula] | None:
        """Read "premise 2" or "R2" as a sentence of the exercise. None: the number can only be a step's."""
        label, cues = step.claims.cited[0], step.claims.cues
        if label in self.named:
            return [self.named[label]]
        parent = self.step_called(label)
        is_listed = parent and parent.line < step.line and self.is_listed(parent, step)
        is_called_step = label.letters or Cue.SAME_SOURCE in cues or (Cue.STEP in cues and Cue.KB not in cues)
        if is_listed or is_called_step or label.prefix in self.prefixes:
            return None
        if step.claims.names_the_query and (parent is step or label.number == len(self.told) + 1):
            return [self.denial]
        by_number = [sentence for name, sentence in self.named.items() if name[1:] == label[1:]]
        sentences = by_number or [*self.told, self.denial][label.number - 1 : label.number]
        is_called_sentence = label.prefix or cues & {Cue.PREMISE, Cue.KB, Cue.REWRITTEN}
        return sentences if is_called_sentence or any(self.gives(s, step) for s in sentences) else None

    def is_listed(self, parent: Step, step: Step) -> bool:
        """Say whether the parent is written out as a whole sentence, for the step to convert."""
        if self.clauses[parent] is None:
            return not parent.error
        is_stage = self.clauses[step] is None and not step.claims.is_premise
        return is_stage and parent.claims.is_premise and not parent.claims.cited

    def is_form_of(self, source: Formula, quoted: Formula, step: Step) -> bool:
        if isinstance(quoted, Iff) and quoted.operands[1] == step.formula and quoted.operands[0] == source:
            return True  # as in P -> Q ≡ ~P | Q
        is_listed = any(other.formula == quoted and self.gives(quoted, step) for other in self.earlier)
        return quoted == source or is_listed or equivalent(quoted, source, timeout=SECONDS)

    def gives(self, sentence: Formula, step: Step) -> bool:
        """Say whether a step is a clause of the sentence, or a stage on the way to its clauses."""
        return converts_to(sentence, step.formula)


def step_name(step: Step) -> str:
    return str(step.label or f"({step.formula})").removeprefix("step ")


def _written(clause: Collection[str]) -> str:
    return written(clause) or "the empty clause"
