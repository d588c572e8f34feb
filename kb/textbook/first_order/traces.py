"""What first-order chaining returns: its answers with their steps, as a document, a tree and plain data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from kb.fol.rules.horn import FALSE, Rule
from kb.fol.rules.steps import Step, as_text, braced
from kb.formula import Formula
from kb.output.documents import Document
from kb.output.notation import dot_label, notation
from kb.output.shown import Shown
from kb.syntax.first_order.formulas import free_variables
from kb.syntax.first_order.prolog.names import in_prolog
from kb.syntax.first_order.terms import written
from kb.textbook.graphs import GOOD
from kb.textbook.traces import outline, top_down, used_for, verdict


@dataclass(frozen=True, repr=False)
class Chaining(Shown):
    """It is true when the query follows, for some values of its variables."""

    query: Formula
    steps: tuple[Step, ...]
    rules: tuple[Rule, ...]  # all of them, used or not
    complete: bool  # False if it stopped at its limit, and there may be more answers
    is_prolog: bool = False  # if so, its answers are written as in Prolog

    @property
    def entailed(self) -> bool | None:
        """None if it was stopped before it found an answer."""
        if self._answering():
            return True
        return False if self.complete else None

    @property
    def answers(self) -> list[dict[str, str]]:
        """A value may hold a Skolem symbol, or a variable, which stands for anything."""
        names = free_variables(self.query)
        if self.is_prolog:
            rows = (map(in_prolog, step.atom[1:]) for step in self._answering())
            return [dict(zip(map(str, names), row, strict=True)) for row in rows]
        return [as_text(dict(zip(names, step.atom[1:], strict=True))) for step in self._answering()]

    def _answering(self) -> list[Step]:
        return [step for step in self.steps if step.kind == "answer"]

    def __bool__(self) -> bool:
        return bool(self.entailed)

    def successful(self) -> "Chaining":
        """Keep only the steps that lead to an answer. With no answer, keep all."""
        if not (answers := self._answering()):
            return self
        if answers[0].round is not None:  # forward chaining keeps its order
            used = used_for(answers, lambda step: step.parents)
            return replace(self, steps=tuple(step for step in self.steps if step in used))
        return replace(self, steps=tuple(_without_failures(answers)))

    def to_dict(self) -> dict[str, Any]:
        """A step's `parents` are places in `steps`."""
        place = {step: n for n, step in enumerate(self.steps)}
        steps = [
            {
                "kind": step.kind,
                "atom": str(self.query) if step.kind == "answer" else written(step.atom),
                "rule": _plain(step.rule) if step.rule and step.kind != "answer" else None,
                "unifier": step.unifier,
                "parents": [place[parent] for parent in step.parents],
                "depth": step.depth,
                "round": step.round,
                "text": str(step),
            }
            for step in self.steps
        ]
        result = {"entailed": self.entailed, "answers": self.answers, "complete": self.complete}
        return {"query": str(self.query), **result, "rules": [*map(_plain, self.rules)], "steps": steps}

    def document(self) -> Document:
        conclusion = verdict(self.query, self.entailed)
        if any(parent.atom == FALSE for step in self._answering() for parent in step.parents):
            conclusion += ", as everything does: the sentences are inconsistent"
        elif free_variables(self.query) and self.entailed:
            conclusion += " with " + ", ".join(braced(answer, notation) for answer in self.answers)
            conclusion += "" if self.complete else ". Further answers were not sought."
        return outline([*self._lines()], conclusion)

    def _lines(self) -> Iterator[tuple[int, str]]:
        last = None
        for step in self.steps:
            if step.round != last:
                yield 0, f"Round {step.round}" if step.round else "The facts"
            yield step.depth + (step.round is not None), step.words(notation)
            last = step.round

    def to_dot(self) -> str:
        """Draw the proof tree of each answer (figures 9.4 and 9.7), or with no answer all that was proved."""
        roots = [parent for step in self._answering() for parent in step.parents]
        return _proof_trees(roots or [step for step in self.steps if step.kind in ("fact", "infer")], roots)

    __repr__ = Shown.to_text


def _without_failures(answers: Sequence[Step]) -> Iterator[Step]:
    """Give the steps of a backward search that makes the right choice each time."""
    moved: dict[Step, Step] = {}  # each step of the proofs, at its new depth
    for answer in answers:
        for event, step, depth in top_down(answer.parents, lambda step: step.parents):
            if event == "goal":
                yield Step("goal", step.atom, depth)
            elif event == "try":
                yield Step("try", step.atom, depth, step.rule, step.instance)
            else:
                moved[step] = replace(step, depth=depth, parents=tuple(moved[p] for p in step.parents))
                yield moved[step]
        yield replace(answer, parents=tuple(moved[parent] for parent in answer.parents))


def _plain(rule: Rule) -> dict[str, Any]:
    return {"premises": [*map(written, rule.premises)], "conclusion": written(rule.conclusion)}


def _proof_trees(roots: Sequence[Step], goals: Sequence[Step]) -> str:
    """Facts are filled boxes, and what the query asks for has a double border."""
    steps, asked = [*dict.fromkeys(roots)], set(goals)
    node, lines = {step: n for n, step in enumerate(steps)}, []
    for step in steps:
        texts = [written(step.atom), braced(step.unifier)] if step.unifier else [written(step.atom)]
        looks = {f"shape=box, {GOOD}": not step.parents, "peripheries=2": step in asked}
        look = [dot_label(*texts), *(attribute for attribute, applies in looks.items() if applies)]
        lines.append(f"  {node[step]} [{', '.join(look)}];")
        for parent in step.parents:
            if parent not in node:
                node[parent] = len(steps)
                steps.append(parent)
            lines.append(f"  {node[step]} -> {node[parent]} [dir=back];")
    return "\n".join(["digraph proof {", "  ordering=out;", *lines, "}"])
