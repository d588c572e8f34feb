"""The long proofs that `prove` prints. They have lemmas and definitions, and end with a note that says so."""

import re

from kb.formula import Atom, Formula
from kb.grading.steps import Claims, Label, Rule
from kb.proofs.proof import IN_LEMMAS, WITH_NAMES

_RULES = {"definition": Rule.DEFINITION, "from definition": Rule.FROM_DEFINITION, "lemma from": Rule.LEMMA}
_REASON = re.compile(rf"\(?(?P<rule>{'|'.join(_RULES)})(?P<cited>[\d, ]*)\)?")


def is_long(proof: str) -> bool:
    return IN_LEMMAS in proof or WITH_NAMES in proof


def defined_names(proof: str) -> list[Formula]:
    return [Atom(name) for name in dict.fromkeys(re.findall(r"\bD++\[\d++\]", proof))]


def with_long_rules(claims: Claims) -> Claims:
    if not (found := _REASON.fullmatch(claims.text)):
        return claims
    cited = tuple(Label("", int(number)) for number in re.findall(r"\d{1,9}", found["cited"]))
    return Claims(claims.text, cited=cited, rule=_RULES[found["rule"]])
