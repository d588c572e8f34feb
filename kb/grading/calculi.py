"""The calculi in which a derivation may be written: the checker's rules, with the names that students use."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from kb.formula import Formula
from kb.grading.rule_names import RULE_NAMES, SHARED_NAMES, plain_name
from kb.proofs.checker import Rule
from kb.proofs.checker.fitch import ASSUMPTION, FITCH, PREMISE, in_pairs
from kb.proofs.checker.named import NAMED
from kb.syntax.spellings import SPELLINGS

RESOLUTION = "resolution"
STARTS = {PREMISE: "premise; premiss; prem; given; hypothesis; hyp; KB"}


def key_of(name: str) -> str:
    """Drop what does not count in the name of a rule.

    >>> key_of("And-Elim."), key_of("-> I")
    ('andelim', '->i')
    """
    return re.sub(r"(?<=.)-(?=[^\W\d])|[\s.,;:()\[\]{}'’$_]", "", name.strip().casefold())


@dataclass(frozen=True, eq=False)
class Calculus:
    name: str
    rules: Mapping[str, Rule]
    spellings: Mapping[str, str]  # the other names of each rule, with semicolons between them
    shaped: Callable[[Formula], Formula] = lambda formula: formula  # a formula as its rules need it
    key: Callable[[str], str] = key_of  # what counts in the name of a rule
    shared: Mapping[str, str] = field(default_factory=dict)  # more spellings, which other rules have too

    @cached_property
    def names(self) -> dict[str, tuple[str, ...]]:
        """Give the rules that each name may mean, the most usual first."""
        spelled = [*STARTS.items(), *((rule, "") for rule in self.rules), *self.spellings.items()]
        meanings: dict[str, tuple[str, ...]] = {
            self.key(name): (rule,) for rule, names in spelled for name in (rule, *names.split(";")) if name
        }
        for rule, names in self.shared.items():
            for name in map(self.key, names.split(";")):
                meanings[name] = (*meanings.get(name, ()), rule)
        return meanings

    @property
    def has_subproofs(self) -> bool:
        return ASSUMPTION in self.spellings

    def allowed(self, names: Iterable[str] | None) -> list[str]:
        """Give the rules that a teacher has named. None stands for all."""
        if names is None:
            return [*self.rules]
        names = [*names]
        if unknown := [name for name in names if self.key(name) not in self.names]:
            raise ValueError(f"{unknown[0]} is no rule here. The rules are {', '.join(self.rules)}.")
        chosen = {rule for name in names for rule in self.names[self.key(name)]}
        return [rule for rule in self.rules if rule in chosen]


def _fitch_spellings() -> dict[str, str]:
    signs = {
        "∧": f"{SPELLINGS['and']} ^ conjunction conj",
        "∨": f"{SPELLINGS['or']} disjunction disj",
        "→": f"{SPELLINGS['implies']} > conditional",
        "↔": f"{SPELLINGS['iff']} <> biconditional",
        "¬": f"{SPELLINGS['not']} - negation neg",
        "∀": r"∀ A @ \forall forall all universal",
        "∃": r"∃ E \exists exists existential",
        "=": "= identity",
    }
    endings = {"I": "I Intro Introduction", "E": "E Elim Elimination"}
    spellings = {
        ASSUMPTION: "assumption; assume; assumed; ass; supposition; suppose",
        "R": "reit; reiteration; repeat",
        "X": "explosion; EFQ; ⊥E; ⊥ Elim",
        "IP": "indirect proof; RAA; PBC",
        "DS": "disjunctive syllogism",
        "MT": "modus tollens",
        "DNE": "double negation elimination; ¬¬E; ~~E",
        "LEM": "TND; excluded middle",
        "DeM": "De Morgan; De Morgan's; DM",
        "CQ": "conversion of quantifiers",
    }
    for connective, written in signs.items():
        for letter, words in endings.items():
            names = [sign + word for sign in written.split() for word in words.split()]
            spellings[connective + letter] = ";".join([*names, letter + connective])
    spellings["¬E"] += "; ⊥I; ⊥ Intro"
    spellings["→E"] += "; MP; modus ponens"
    return spellings


CALCULI = {
    "fitch": Calculus("fitch", FITCH, _fitch_spellings(), in_pairs),
    "named": Calculus("named", NAMED, RULE_NAMES, key=plain_name, shared=SHARED_NAMES),
}
