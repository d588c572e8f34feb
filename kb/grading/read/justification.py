"""What the words beside a clause claim: the steps that it comes from, the pivot, the source, the rule."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from kb.errors import ParseError
from kb.formula import Atom, Constant, Formula
from kb.grading.read.layout import LETTERED, LETTERS, NUMBER, REFERENCE, label_of
from kb.grading.read.notation import Notation, is_literal, masked, unsigned
from kb.grading.steps import Claims, Cue, Label, remembered

_THINGS = "literal|atom|clause|mark|point|pt|pair|variable"
_COUNT = rf"(?:1|one) (?:{_THINGS})|(?:\d++|two|three) (?:{_THINGS}|unit|time)s"
_PLACE = rf"(?:(?:step|line|clause)s? )?[(#]?(?:[a-z]?\d++(?:\.\d++)*+|{LETTERS}\b)\)?"
_LATER_USE = (
    r"(?:(?:re)?used|needed|required|kept) (?:(?:later|again|below) )?(?:in|for|at|to get)"
    rf" {_PLACE}(?:(?:,? and |, ?| ?& ?){_PLACE})*+"
)
_POINTER = r"(?:see|cf\.?) \d++(?:\.\d++)++(?! ?(?:[,+&]|and) ?\d)|§ ?\d++(?:\.\d++)*+"
_DATE = r"\d\d?[-./]\d\d?[-./]\d{4}|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d"
PHRASES = {
    Cue.SAME_SOURCE: r"same (?:sentence|premise|source) as",
    Cue.REWRITTEN: r"[cn]nf|(?:conjunctive |negation )?normal form|clausal(?: form)?|clause form"
    r"|conver(?:t\w*|sion)|rewrit\w+|clausif\w+|simplif\w+|factor\w*|copy|copied|repeat\w*|restat\w+"
    r"|reiterat\w+|same as|distribut\w+|split\w*|de ?morgan(?:['’]?s)?|double negation|elim(?:ination)?"
    r"|implication|biconditional|equivalen\w+|contraposit\w+",
    Cue.RESOLVENT: r"resol[uv]\w*|res|r|modus (?:ponens|tollens)|m[pt]|disjunctive syllogism|combin\w+",
    Cue.PIVOT: r"on|upon|over|pivot\w*|eliminat(?:e[sd]?|ing)|cancel\w*|remov\w+|w\.?r\.?t|with respect to",
    Cue.KB: r"kb|knowledge[ -]?base|sentences?|axioms?|facts?|told",
    Cue.PREMISE: r"premis+es?|premiss|prem|given|hypothes[ie]s|hyp|assum\w+|suppos\w+|input|initial|original",
    Cue.NEGATED: r"(?:negat\w++|opposite)(?! (?:literal|sign|atom|pair))|neg|deni(?:al|ed)"
    r"|(?:not |[~¬!] ?)(?:query|goal|conclusion|α|alpha)",
    Cue.QUERY: r"query|goal|conclusion|theorem|α|alpha",
    Cue.STEP: r"steps?|lines?|rows?",
    Cue.RESULT: r"gives?|giving|gets?|yields?|obtain\w*|deriv\w+|produc\w+|result\w*|infer\w*|leaves?",
    Cue.UNKNOWN: r"(?:page|pp?|slide|lecture|chapter|section|figure|fig|week|exercise|question)s?\.?"
    rf" \d++(?:[-.]\d++)*+|{_COUNT}|{_LATER_USE}|{_POINTER}|{_DATE}",  # these numbers cite no parent
    Cue.NOTHING: r"from (?:the )?(?:two |both )?premises|based on|from|and|with|w|by|of|the|an?|in|to|for"
    r"|via|using|use[sd]?|we|i|it|is|are|as|this|that|which|then|now|so|thus|hence|therefore|since|because"
    r"|finally|next|apply|applying|applied|between|against|together|out|each other|both|x(?= \d)|follows?"
    r"|clauses?|literals?|atom|variable|symbol|rule|law|unit|binary|nos?|number|form|formula|new|have"
    r"|add(?:ed|ing)?|contradict\w*|refutation|clash\w*|complementary|empty|nil|q\.?e\.?d|done|proof"
    r"|set of support|sos",
}
NUMERALS = "one|first two|second three|third four|fourth five|fifth six|sixth seven eight nine ten".split()  # noqa: SIM905

_PHRASE = re.compile("|".join(rf"(?P<{cue.name}>{words})(?!\w)" for cue, words in PHRASES.items()), re.I)
_REFERENCE = re.compile(rf"(?![^\W\d₀-₉①-⑨]++ ){REFERENCE}(?:st|nd|rd|th)?(?!\w)")
_WORD = re.compile(r"\w+(?:['’]\w+)?")
_AND = re.compile(r"\s(?:and|AND)\s|\s*+&\s*+(?=#?\d)")
_LETTERS = re.compile(rf"(?P<open>[(\[])?(?P<name>{LETTERED})(?(open)[)\]]|(?![\w('’]|\.\w))")
_ENGLISH = re.compile(  # "a premise" and "I resolve", but not "a with c" or "a gives Q"
    r"[aAI] (?!(?:and|with|against|on|over|by|to|via|using|gives|yields|we|eliminating|[ivx]+)\b)[a-z]{2}"
)
_JOINS = re.compile(r"\s*+(?:[,+&]|(?:and|with|from|steps?)\b)")
_BEFORE_PIVOT = re.compile(rf"{PHRASES[Cue.PIVOT]}|atom|literal|variable|symbol")
_STEP = rf"(?:[^\W\d]?_?#?{NUMBER}[a-z]?|{LETTERS}\b)"
R_OF_STEPS = re.compile(rf"R[ :]*+[(\[]?({_STEP})(?: ?[,;+&] ?| and )({_STEP})[)\]]?")

Token = Cue | Label | Formula


@remembered
def read_claims(text: str, notation: Notation, labels: frozenset[Label]) -> Claims:
    """Read a justification. Among words that mean nothing here, only what is unmistakable counts."""
    tokens = [
        token for token in _tokens(notation.plain_words(text), notation, labels) if token is not Cue.NOTHING
    ]
    cues = {token for token in tokens if isinstance(token, Cue)}
    cited = [token for token in tokens if isinstance(token, Label)]
    pivots, quoted = [], []
    for before, token in pairwise([Cue.NOTHING, *tokens]):
        if isinstance(token, Formula):
            if before is Cue.PIVOT and is_literal(token) and Cue.REWRITTEN not in cues:
                pivots.append(unsigned(token))
            else:
                quoted.append(token)
    if Cue.NEGATED in cues and _negates_something_else(text, [*cited, *quoted], notation):
        cues = cues - {Cue.NEGATED} | {Cue.UNKNOWN}
    if Cue.UNKNOWN in cues:
        quoted = []
        if len(cited) < 2 and not cues & {Cue.STEP, Cue.RESOLVENT}:
            cited = []
        if not cited:
            cues &= {Cue.UNKNOWN, Cue.PREMISE, Cue.KB} | ({Cue.NEGATED} if Cue.QUERY in cues else set())
    cited = cited if len(cited) == 2 else list(dict.fromkeys(cited))
    text = " ".join(text.split()).strip(",; ")
    claims = Claims(text, frozenset(cues), tuple(cited), tuple(pivots), tuple(quoted))
    return notation.completed(claims)


def _negates_something_else(text: str, mentioned: list[Label | Formula], notation: Notation) -> bool:
    """A bare "negation" means the query's, but not in "negate P in P -> Q" or "2 and its negation in 1"."""
    if len(mentioned) < 2 or re.search(PHRASES[Cue.QUERY], text, re.I):
        return False
    the_query = {notation.query, ~notation.query}
    return the_query.isdisjoint(mentioned) or not (notation.sources - the_query).isdisjoint(mentioned)


def _tokens(text: str, notation: Notation, labels: frozenset[Label]) -> Iterator[Token]:
    before = ""
    while text := text.lstrip():
        token, end = _token_at(text, before, notation, labels)
        yield token
        before, text = text[:end].lower() if text[:end].strip(":=([") else before, text[end:]


def _token_at(text: str, before: str, notation: Notation, labels: frozenset[Label]) -> tuple[Token, int]:
    """An atom may be named like a word or a label. It is one within a formula, or after "on" or "from"."""
    phrase, reference = _PHRASE.match(text), _REFERENCE.match(text)
    is_pivot = bool(_BEFORE_PIVOT.fullmatch(before))
    if phrase and phrase.lastgroup == Cue.UNKNOWN.name:
        return Cue.UNKNOWN, phrase.end()
    if reference and "." in reference[0] and label_of(reference[0]) not in labels:
        reference = _REFERENCE.match(text.partition(".")[0])
    if not is_pivot and _is_rule(text, notation, labels):
        return Cue.RESOLVENT, 1
    if not is_pivot and (lettered := _letters_at(text, before, notation, labels)):
        return lettered
    label = reference and label_of(re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", reference[0]))
    if found := _formula_at(text, notation):
        formula, end = found
        known = notation.atoms.issuperset(formula.atoms)
        if not isinstance(formula, Atom):
            if known or not (phrase or label):
                return formula, end
        elif known:
            announced = before in ("on", "from") and not text[end:].strip(" .)]")
            if announced or not (label in labels or (phrase and (phrase.end() > 1 or text[0].islower()))):
                return formula, end
        elif not (phrase or label) and text[0] not in "([{":
            is_called_atom = before in ("atom", "literal", "variable", "symbol") and text[0].isupper()
            if is_called_atom or (before in ("on", "pivot") and not text[:end].islower()) or end == 1:
                return formula, end
    if reference and label:
        return label, reference.end()
    if phrase:
        return Cue[phrase.lastgroup or ""], phrase.end()
    if not (word := _WORD.match(text)):
        return Cue.UNKNOWN if text[0] == "?" else Cue.NOTHING, 1
    numbers = (n for n, names in enumerate(NUMERALS, 1) if word[0].lower() in names.split("|"))
    is_constant = word[0].lower() == "false"
    return next((Label("", n) for n in numbers), Cue.NOTHING if is_constant else Cue.UNKNOWN), word.end()


def _is_rule(text: str, notation: Notation, labels: frozenset[Label]) -> bool:
    """R(1, 3) is short for Res(1, 3), even where R is an atom or a predicate."""
    if not (found := R_OF_STEPS.match(text)) or notation.knows(found[0]):
        return False
    cited = [label_of(name) or Label("", 0, name) for name in found.groups()]
    is_quoted = (quoted := _formula_at(text, notation)) and quoted[1] > 1 and quoted[0] in notation.sources
    return not is_quoted and all(each in labels or not (each.prefix or each.letters) for each in cited)


def _letters_at(
    text: str, before: str, notation: Notation, labels: frozenset[Label]
) -> tuple[Label, int] | None:
    """Read the letter of a step. One that no step has must stand where only a citation would."""
    if not (found := _LETTERS.match(text)) or not any(label.letters for label in labels):
        return None
    label, end = Label("", 0, found["name"]), found.end()
    if _ENGLISH.match(text):
        return None
    if label not in labels:
        if not label.letters.isalpha():
            return None
        is_joined = _JOINS.fullmatch(before) or _JOINS.match(text, end)
        return (
            (label, end) if is_joined and not (notation.knows(label.letters) or _PHRASE.match(text)) else None
        )
    formula, stop = _formula_at(text, notation) or (None, 0)
    if formula is not None and stop > end and notation.atoms.issuperset(formula.atoms):
        return (label, end) if _JOINS.match(text, end) and formula not in notation.sources else None
    return label, end


@remembered
def _formula_at(text: str, notation: Notation) -> tuple[Formula, int] | None:
    """In "from A and ~A | B" there are two formulas, unless the exercise has that sentence."""
    with suppress(ParseError):
        formula, end = notation.formula_at(text)
        if formula in notation.sources or formula == notation.query:
            return formula, end
    with suppress(ParseError):
        formula, end = notation.formula_at(text[: len(_AND.split(masked(text), maxsplit=1)[0])])
        if not isinstance(formula, Constant) and (isinstance(formula, Atom) or _is_logic(formula, notation)):
            return formula, end
    return None


def _is_logic(formula: Formula, notation: Notation) -> bool:
    """Tell ~Z, which is a formula with a stray atom, from "not sure" and from "C1 & C2"."""
    names = formula.atoms  # a first-order formula has none
    return not names or any(name in notation.atoms or len(name) == 1 for name in names)
