"""Random stratified programs with tells and retracts: are the answers clingo's, and does every proof check?

python -m benchmarks.stratified [PROGRAMS [FIRST_SEED]]. Without a seed it draws a fresh one.
"""

import sys
from functools import partial
from importlib import import_module
from random import randrange

from kb import Answer, FolKB


def main(programs: int = 5000, first: int | None = None) -> None:
    check_against_clingo = import_module("tests.kb.fol.rules.programs").check_against_clingo
    first = randrange(10**9) if first is None else first
    closed, answers, proofs, negations = partial(FolKB, names="prolog", closed_world=True), 0, 0, 0

    def check_proof(answer: Answer) -> None:
        nonlocal proofs, negations
        assert answer.proof, "a proof is checked before it is given"
        proofs += 1
        negations += sum(line.rule == "not derivable" for line in answer.proof.steps)

    for done, seed in enumerate(range(first, first + programs), 1):
        try:
            answers += check_against_clingo(seed, closed, check_proof)
        except AssertionError as fault:
            sys.exit(f"seed {seed}: {fault}")
        if done % 500 == 0 or done == programs:
            counts = f"{answers:,} answers agree; {proofs:,} proofs check, with {negations:,} 'not derivable'"
            print(f"{done:,} programs from seed {first}: {counts}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
