"""An independent oracle: random sentences as text, each with its truth table, computed without `kb`."""

from itertools import product
from typing import NamedTuple

from hypothesis import strategies as st

NAMES = ("A", "B", "C", "P1,2", "v", "Pit(1,2)")
WORLDS = [dict(zip(NAMES, values, strict=True)) for values in product((False, True), repeat=len(NAMES))]
EVERYWHERE = frozenset(range(len(WORLDS)))


class Sentence(NamedTuple):
    text: str
    worlds: frozenset  # the indices of the worlds in which it is true

    def __repr__(self):
        return repr(self.text)


def atom(name):
    return Sentence(name, frozenset(i for i, world in enumerate(WORLDS) if world[name]))


def negation(operand):
    return Sentence(f"~({operand.text})", EVERYWHERE - operand.worlds)


MEANINGS = {
    "&": all,
    "|": any,
    "xor": lambda values: sum(values) % 2 == 1,
    "->": lambda values: not values[0] or values[1],
    "<-": lambda values: values[0] or not values[1],
    "<=>": lambda values: values[0] == values[1],
}
COUNTS = {"at_most": int.__le__, "at_least": int.__ge__, "exactly": int.__eq__}


def _where(meaning, operands):
    return frozenset(i for i in EVERYWHERE if meaning([i in operand.worlds for operand in operands]))


def join(symbol, operands):
    return Sentence(f" {symbol} ".join(f"({o.text})" for o in operands), _where(MEANINGS[symbol], operands))


def counted(kind, bound, operands):
    text = f"{kind}({'; '.join([str(bound), *(operand.text for operand in operands)])})"
    return Sentence(text, _where(lambda values: COUNTS[kind](sum(values), bound), operands))


atoms = st.sampled_from(NAMES).map(atom)
literals = atoms | atoms.map(negation)
constants = st.sampled_from([Sentence("true", EVERYWHERE), Sentence("false", frozenset())])
clauses = st.lists(literals, min_size=2, max_size=3).map(lambda operands: join("|", operands))
nested = st.recursive(
    st.one_of(literals, literals, literals, constants),
    lambda inner: st.one_of(
        inner.map(negation),
        st.builds(join, st.sampled_from(["&", "|", "xor"]), st.lists(inner, min_size=2, max_size=4)),
        st.builds(join, st.sampled_from(["->", "<-", "<=>"]), st.tuples(inner, inner)),
        st.builds(counted, st.sampled_from(list(COUNTS)), st.integers(0, 3), st.lists(inner, max_size=5)),
    ),
    max_leaves=10,
)
sentences = st.one_of(literals, clauses, nested)


def models_of(told):
    return EVERYWHERE.intersection(*(sentence.worlds for sentence in told))


def verdict(told, query):
    models = models_of(told)
    if not models:
        return "inconsistent"
    if models <= query.worlds:
        return "entailed"
    return "unknown" if models & query.worlds else "contradicted"


def pigeonhole(holes):
    """A hard contradiction: each pigeon has a hole of its own, and there is one hole too few."""
    pigeons = range(holes + 1)
    housed = [" | ".join(f"In{p},{h}" for h in range(holes)) for p in pigeons]
    return housed + [f"~In{p},{h} | ~In{q},{h}" for h in range(holes) for p in pigeons for q in range(p)]
