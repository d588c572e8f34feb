"""How the time of `FolKB.find` grows from 100 parent facts to 1,000, for ten times the answers."""

from statistics import median
from time import process_time

from kb import FolKB

RUNS = 9
RULES = {
    "left-recursive": "Ancestor(x, y) & Parent(y, z) -> Ancestor(x, z)",
    "right-recursive": "Parent(x, y) & Ancestor(y, z) -> Ancestor(x, z)",
    "transitive": "Ancestor(x, y) & Ancestor(y, z) -> Ancestor(x, z)",
}
FAMILIES = {  # the fact that links person n to one before, and a query that everybody but P0 answers
    "chain, ancestors": (lambda n: f"Parent(P{n}, P{n - 1})", "Ancestor(x, P0)"),
    "chain, descendants": (lambda n: f"Parent(P{n - 1}, P{n})", "Ancestor(P0, x)"),
    "tree, ancestors": (lambda n: f"Parent(P{n}, P{(n - 1) // 2})", "Ancestor(x, P0)"),
    "tree, descendants": (lambda n: f"Parent(P{(n - 1) // 2}, P{n})", "Ancestor(P0, x)"),
}


def seconds(rule: str, family: str, size: int) -> float:
    fact, query = FAMILIES[family]
    kb = FolKB("Parent(x, y) -> Ancestor(x, y)", rule, *map(fact, range(1, size + 1)))
    start = process_time()
    assert len(kb.find(query)) == size
    return process_time() - start


def main() -> None:
    for name, rule in RULES.items():
        for family in FAMILIES:
            pairs = [(seconds(rule, family, 100), seconds(rule, family, 1000)) for _ in range(RUNS)]
            small, large = map(median, zip(*pairs, strict=True))
            print(f"{name:16}{family:19}{small * 1000:4.0f} ms{large * 1000:5.0f} ms  {large / small:.1f}x")


if __name__ == "__main__":
    main()
