"""Inputs of any size for benchmarks/calls.py. Each is easy by nature, unless its docstring says otherwise."""

from dataclasses import dataclass, field
from random import Random

QUEENS = {6: 4, 7: 40, 8: 92, 9: 352, 10: 724, 11: 2680}  # the solutions on each board


@dataclass
class Input:
    sentences: list[str]
    query: str = ""  # it follows
    other: str = ""  # it does not follow
    pattern: str = ""  # a query with variables
    probes: list[str] = field(default_factory=list)  # a short question for each tenth sentence
    clauses: list[list[int]] = field(default_factory=list)  # the same sentences for a SAT solver
    asked: list[list[int]] = field(default_factory=list)  # the probes for it, if they are clauses
    program: str = ""  # the same sentences for clingo
    tptp: str = ""  # the same sentences and the query for E
    is_first_order: bool = False
    files: dict[str, str] = field(default_factory=dict)


def propositional(clauses: list[list[int]], size: int) -> Input:
    sentences = [" | ".join(f"P{n}" if n > 0 else f"~P{-n}" for n in clause) for clause in clauses]
    return Input(sentences, f"P{size}", "P2", probes=[f"P{n}" for n in range(1, size, 10)], clauses=clauses)


def chain(size: int, random: Random) -> Input:
    """P1 | P2, each of which gives P3, which gives P4, and so on. It has three models."""
    clauses = [[1, 2], [-1, 3], *([-n, n + 1] for n in range(2, size))]
    return propositional(random.sample(clauses, size), size)


def loose(size: int, random: Random) -> Input:
    """Clauses over three neighbouring atoms, with very many models."""
    return propositional([[n, -n - 1, random.choice([1, -1]) * (n + 2)] for n in range(1, size + 1)], size)


def scattered(size: int, random: Random) -> Input:
    """The same 90 random clauses over 36 atoms, which are hard to count by nature, with `size` questions."""
    clauses = [[n * random.choice([1, -1]) for n in random.sample(range(1, 37), 3)] for _ in range(90)]
    given = propositional(clauses, 36)
    pairs = [random.sample(range(1, 37), 2) for _ in range(size)]
    given.probes, given.asked = [f"P{a} | ~P{b}" for a, b in pairs], [[a, -b] for a, b in pairs]
    return given


def rows(size: int, random: Random) -> Input:
    """Clauses whose truth table has at most `size` rows: eight times as many at the larger size."""
    return loose(size.bit_length() - 3, random)


def forest(size: int, random: Random) -> Input:
    """Families of ten, and the rules for ancestors."""
    pairs = [(random.randrange(n - n % 10, n), n) for n in range(size) if n % 10]
    rules = ["Parent(x, y) -> Ancestor(x, y)", "Parent(x, y) & Ancestor(y, z) -> Ancestor(x, z)"]
    program = "a(X,Y) :- p(X,Y). a(X,Z) :- p(X,Y), a(Y,Z). #show a/2." + "".join(f"p{p}." for p in pairs)
    sentences = [*rules, *(f"Parent(C{a}, C{b})" for a, b in pairs)]
    probes = [f"Ancestor(C{n}, C{n + 9})" for n in range(0, size, 10)]
    queries = probes[0], "Ancestor(C9, C0)", "Ancestor(x, y)"
    return Input(sentences, *queries, probes, program=program, is_first_order=True)


def closed(size: int, random: Random) -> Input:
    """The same families in a closed world, with a rule that has a negation."""
    given = forest(size, random)
    rule = "Ancestor(x, y) & ~(exists z. Parent(y, z)) -> Childless(y)"
    given.sentences[:2] = ["closed Parent, Ancestor, Childless", *given.sentences[:2], rule]
    given.program += "c(Y) :- a(_,Y), not p(Y,_). #show c/1."
    given.query, given.other, given.pattern = "Childless(C9)", "Childless(C0)", "Childless(x)"
    return given


def ladder(size: int, random: Random) -> Input:
    """One fact, and a chain of rules without functions, which the rule engine answers."""
    rules = [f"P{n}(x) -> P{n + 1}(x)" for n in range(1, size)]
    program = "p1(c)." + "".join(f"p{n + 1}(X) :- p{n}(X)." for n in range(1, size))
    sentences, probes = ["P1(C)", *random.sample(rules, size - 1)], [f"P{n}(C)" for n in range(1, size, 10)]
    queries = f"P{size}(C)", f"P{size}(D)", f"P{size}(x)"
    return Input(sentences, *queries, probes, program=program, is_first_order=True)


def forked(size: int, random: Random) -> Input:
    """The same chain after a disjunction, so that only the prover can answer."""
    given = ladder(size, random)
    given.sentences[0] = "P1(C) | P2(C)"
    rules = (f"![X]: (p{n}(X) => p{n + 1}(X))" for n in range(1, size))
    given.tptp = tptp(["p1(c) | p2(c)", *rules], f"p{size}(c)")
    return given


def tptp(axioms: list[str], conjecture: str) -> str:
    lines = [f"fof(a{n}, axiom, {axiom})." for n, axiom in enumerate(axioms)]
    return "\n".join([*lines, f"fof(goal, conjecture, {conjecture})."])


def cases(size: int, random: Random) -> Input:
    """Sentences that are not Horn, so that only the prover can answer."""
    groups = [
        (
            f"P{n}(C{n}) | Q{n}(C{n})",
            f"P{n}(x) -> R{n}(x)",
            f"Q{n}(x) -> R{n}(x)",
            f"R{n}(x) -> (exists y. S{n}(x, y))",
        )
        for n in range(size // 4)
    ]
    sentences = [sentence for group in random.sample(groups, len(groups)) for sentence in group]
    probes = [f"R{n}(C{n})" for n in range(size // 10)]
    group = "(p#(c#) | q#(c#)) & ![X]: ((p#(X) => r#(X)) & (q#(X) => r#(X)) & (r#(X) => ?[Y]: s#(X, Y)))"
    problem = tptp([group.replace("#", str(n)) for n in range(size // 4)], "r0(c0)")
    queries = "R0(C0)", "P0(C0)", "R0(x)"
    return Input(sentences, *queries, probes, tptp=problem, is_first_order=True, files={"in.p": problem})


def sorts(size: int, random: Random) -> Input:
    """A finite world in which each thing passes a property on to the next."""
    sentences = [f"sort N = {{1..{size}}}", f"forall x in N. x < {size} & On(x) -> On(x + 1)", "On(2)"]
    program = f"{{on(1..{size})}}. :- on(X), X < {size}, not on(X+1). :- not on(2)."
    return Input(sentences, f"On({size})", "On(1)", "On(x)", program=program, is_first_order=True)


def cells(size: int, random: Random) -> Input:
    """A finite world with a function, and a sentence that gives it each value but the first."""
    values = {n: random.randint(1, 3) for n in range(2, size + 1)}
    sentences = [f"sort N = {{1..{size}}}, Hue = {{1..3}}", "function Of(N) -> Hue"]
    sentences += [f"Of({n}) = {value}" for n, value in values.items()]
    program = f"1 {{of(X,1..3)}} 1 :- X = 1..{size}." + "".join(
        f":- not of{each}." for each in values.items()
    )
    queries = sentences[-1], "Of(1) = 1", "Of(x) = 1"
    return Input(sentences, *queries, sentences[2::10], program=program, is_first_order=True)


def queens(size: int, random: Random) -> Input:
    """The largest board with at most `size` solutions. Finding them is hard by nature."""
    board = max(board for board, solutions in QUEENS.items() if solutions <= size)
    apart = "Row(x) != Row(y) & Row(x) + x != Row(y) + y & Row(x) + y != Row(y) + x"
    sentences = [f"sort N = {{1..{board}}}", "function Row(N) -> N", f"forall x, y in N. x < y -> {apart}"]
    program = f"1 {{q(X,1..{board})}} 1 :- X = 1..{board}. :- q(X,R), q(Y,R), X < Y."
    program += ":- q(X,R), q(Y,S), X < Y, Y - X = |R - S|."
    return Input(sentences, other="Row(1) = 2", program=program, is_first_order=True)


def derivation(size: int, random: Random) -> Input:
    """A chain of implications, with a student's proof of its end and a course's file that asks for it."""
    sentences = ["P1", *(f"P{n} -> P{n + 1}" for n in range(1, size))]
    lines = [f"{n}. {sentence}   Premise" for n, sentence in enumerate(sentences, 1)]
    lines += [f"{size + n}. P{n + 1}   MP {n + 1}, {size + n - 1 if n > 1 else 1}" for n in range(1, size)]
    course = f"TELL\n{'; '.join(sentences).replace('->', '=>')};\nASK\nP{size}\n"
    return Input(sentences, f"P{size}", files={"proof.txt": "\n".join(lines), "course.txt": course})


def classroom(size: int, random: Random) -> Input:
    """A sheet of one question, and the answers of `size` students."""
    files = {f"class/{n}.txt": f"1. Rain & {random.choice(['Cold', '~Cold'])} -> Ice" for n in range(size)}
    sheet = '[[question]]\nkind = "translation"\nkey = "Rain & Cold -> Ice"\n'
    return Input([], files=files | {"sheet.toml": sheet})
