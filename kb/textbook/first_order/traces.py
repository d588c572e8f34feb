"""What first-order chaining returns: its answers with their steps, as a document, a tree and plain data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kb.fol.rules.horn import FALSE, Rule
from kb.fol.rules.steps import Step, as_text, braced
from kb.formula import Formula
from kb.output.documents import Document, Outline, Paragraph
from kb.output.notation import dot_label, notation
from kb.output.shown import Shown
from kb.syntax.first_order.formulas import free_variables
from kb.syntax.first_order.terms import written
from kb.textbook.graphs import GOOD
from kb.textbook.traces import verdict


@dataclass(frozen=True, repr=False)
class Chaining(Shown):
    """It is true when the query follows, for some values of its variables."""

    query: Formula
    steps: tuple[Step, ...]
    rules: tuple[Rule, ...]  # all of them, used or not
    complete: bool  # False if it stopped at its limit, and there may be more answers

    @property
    def entailed(self) -> bool:
        return bool(self._answering())

    @property
    def answers(self) -> list[dict[str, str]]:
        """A value may hold a Skolem symbol, or a variable, which stands for anything."""
        names = free_variables(self.query)
        return [as_text(dict(zip(names, step.atom[1:], strict=True))) for step in self._answering()]

    def _answering(self) -> list[Step]:
        return [step for step in self.steps if step.kind == "answer"]

    def __bool__(self) -> bool:
        return self.entailed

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
        return Document(*[Outline([*self._lines()])] * bool(self.steps), Paragraph(conclusion))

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


def _plain(rule: Rule) -> dict[str, Any]:
    return {"premises": [*map(written, rule.premises)], "conclusion": written(rule.conclusion)}


def _proof_trees(roots: Sequence[Step], goals: Sequence[Step]) -> str:
    """Facts are filled boxes, and what the query asks for has a double border."""
    steps, asked = [*dict.fromkeys(roots)], set(goals)
    node, lines = {step: n for n, step in enumerate(steps)}, []
    for step in steps:
        label = dot_label(written(step.atom), *[braced(step.unifier)] * bool(step.unifier))
        look = [label] + ["shape=box", GOOD] * (not step.parents) + ["peripheries=2"] * (step in asked)
        lines.append(f"  {node[step]} [{', '.join(look)}];")
        for parent in step.parents:
            if parent not in node:
                node[parent] = len(steps)
                steps.append(parent)
            lines.append(f"  {node[step]} -> {node[parent]} [dir=back];")
    return "\n".join(["digraph proof {", "  ordering=out;", *lines, "}"])
