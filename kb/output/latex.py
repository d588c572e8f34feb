"""Formulas and words as LaTeX that needs no package. It is all ASCII, so that pdflatex takes any name."""

import re
import unicodedata

from kb.output.notation import TOKEN, ranges_in

SYMBOLS = {
    "~": r"\neg ",
    "&": r"\land",
    "|": r"\lor",
    "xor": r"\oplus",
    "->": r"\Rightarrow",
    "<=>": r"\Leftrightarrow",
    "!=": r"\neq",
    "true": r"\top",
    "false": r"\bot",
}
OPERATORS = {"<=": r"\leq", ">=": r"\geq", "*": r"\cdot", "//": r"\mathbin{/\!/}", "%": r"\bmod"}
QUANTIFIERS = {"forall": r"\forall", "exists": r"\exists", "exists!": r"\exists!"}
BOUNDS = {"exactly": "=", "at_most": r"\leq ", "at_least": r"\geq "}
LETTERS = {letter: "\\" + letter for letter in "#$%&_{}"} | {"-": "-{}", "'": "'", "ο": "o", "`": r"\`{}"}
LETTERS |= {"\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}", "<": "$<$", ">": "$>$", "|": "$|$"}
LETTERS |= {"ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "ø": r"\o{}", "Ø": r"\O{}"}
LETTERS |= {"ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}", "’": "'", "‘": "`", "–": "--{}", "—": "---{}"}
LETTERS |= {"đ": r"d\llap{\raisebox{.55ex}{-}}", "Đ": r"\rlap{\raisebox{.25ex}{-}}D", "ς": r"$\varsigma$"}
LETTERS |= {"“": "``", "”": "''"}
ABOVE = dict(  # the accents of maths, since those of text cannot be stacked
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c",
        ["grave", "acute", "hat", "tilde", "bar", "breve", "dot", "ddot", "mathring", "check"],
        strict=True,
    )
)
ACCENTS = {mark: rf"$\{name}{{\textit{{%s}}}}$" for mark, name in ABOVE.items()}
ACCENTS |= {"\u0323": r"\d{%s}", "\u0327": r"\c{%s}", "\u030b": r"\H{%s}"}
ACCENTS |= {"\u031b": r"%s\kern-.2em\raisebox{-.3ex}{'}\kern-.1em{}"}  # Vietnamese has a horn
ACCENTS |= {"\u0309": r"\rlap{\kern.2em\raisebox{.45ex}{'}}%s"}  # and a hook
APPLIED = r'[^"(]++\((?![\d,]++\))[^()]++\)'  # Knows(x, John) is set as nested terms are; Pit(1,2) is a name
GREEK_CAPITALS = "ΓΔΘΛΞΠΣΥΦΨΩ"  # the others look like Latin ones, and have no command


def math(formula: object) -> str:
    r"""Write a formula, or text in the notation of formulas, between dollar signs.

    >>> from kb import parse
    >>> print(math(parse("α -> ~P₁")))
    $\textit{$\alpha$} \Rightarrow \neg \textit{P$_{1}$}$
    """
    return f"${re.sub(TOKEN, _token, str(formula))}$"


def _token(token: re.Match[str]) -> str:
    if token["quantifier"]:
        word, _, bound = token["quantifier"].partition(" ")
        sign = rf"\exists^{{{BOUNDS[word]}{bound}}}" if bound else QUANTIFIERS[word]
        ranges = (_name(name) + (rf" \in {_name(sort)}" if sort else "") for name, sort in ranges_in(token))
        end = r"\mathpunct{.}" if " " in token["ranges"] else r"\;"  # or N -x would look like a difference
        return f"{sign} {', '.join(ranges)}{end}"
    if token["operator"]:
        return OPERATORS.get(token[0], token[0])
    if re.fullmatch(APPLIED, token[0]):
        return re.sub(r"[^(), ]+", lambda part: _term(part[0]), token[0])
    return SYMBOLS.get(token[0]) or _name(token[0])


def words(text: str) -> str:
    """Write prose. A first [ or * is put in braces, or it would belong to the command before it."""
    text = "".join(map(_letter, re.sub(r'"([^"]*)"', r"“\1”", re.sub(r"\s+", " ", text))))
    return re.sub(r"^[\[*]", r"{\g<0>}", text)


def _term(text: str) -> str:
    return text if re.fullmatch(r"-?[0-9]+", text) else _name(text)


def _name(name: str) -> str:
    text = "".join(map(_letter, name.strip('"'))).replace("$$", "{}")
    return rf"\textit{{``{text}''}}" if name.startswith('"') else rf"\textit{{{text}}}"


def _letter(letter: str) -> str:
    """Write one character. One that TeX's own fonts lack is given by its number."""
    if letter in LETTERS or (letter.isascii() and letter.isprintable()):
        return LETTERS.get(letter, letter)
    if "α" <= letter <= "ω" or letter in GREEK_CAPITALS:
        name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name.capitalize() if letter.isupper() else name}$"
    parts, kind = unicodedata.normalize("NFKD", letter), unicodedata.decomposition(letter)
    if kind.startswith(("<sub>", "<super>")) and parts.isascii() and parts.isalnum():
        return f"${'_' if kind.startswith('<sub>') else '^'}{{{parts}}}$"
    if parts == letter or any(unicodedata.combining(part) and part not in ACCENTS for part in parts):
        return f"[U+{ord(letter):04X}]"
    text = ""
    for part in parts:
        text = ACCENTS[part] % text if part in ACCENTS else text + _letter(part)
    return text
