"""Grading long proofs: without justifications against with them, and at four times the length.

python -m benchmarks.grading
"""

from collections.abc import Callable
from time import process_time

from kb import grading
from kb.fol import grading as first_order

LENGTHS = 120, 480  # the rules in a chain. Its proof has twice as many steps, and three more
CHAINS: dict[str, tuple[Callable[..., grading.Grade], str, str]] = {  # a link in a rule, and as a fact
    "propositional": (grading.grade, "P{}", "P{}"),
    "first-order": (first_order.grade, "P{}(x)", "P{}(A)"),
    "one predicate": (first_order.grade, "P(C{})", "P(C{})"),
}


def seconds(chain: str, length: int, *, is_justified: bool) -> float:
    grade, link, fact = CHAINS[chain]
    first = length * (2 + is_justified)  # new names for each run, so that nothing is remembered
    names = range(first, first + length + 1)
    told = [*(f"~{link.format(n)} | {link.format(n + 1)}" for n in names[:-1]), fact.format(first)]
    query = fact.format(names[-1])
    lines = [(f"~{query}", "negated query"), *((each, "premise") for each in told)]
    for rule, name in enumerate(names[1:], 2):
        lines.append((fact.format(name), f"{rule}, {len(lines)}"))
    lines.append(("[]", f"1, {len(lines)}"))
    proof = "\n".join(
        f"{n}. {clause}  {why if is_justified else ''}" for n, (clause, why) in enumerate(lines, 1)
    )
    start = process_time()
    assert grade(proof, told, query).correct
    return process_time() - start


def main() -> None:
    for chain in CHAINS:
        for length in LENGTHS:
            full, bare = (seconds(chain, length, is_justified=each) for each in (True, False))
            steps = 2 * length + 3
            print(f"{chain}, {steps} steps: {full:.2f} s justified, {bare:.2f} s bare: {bare / full:.1f}x")


if __name__ == "__main__":
    main()
