"""The zebra puzzle: five houses in a row, fourteen clues. Who drinks water, and who owns the zebra?

The clues are in zebra.kb. Give --explain to solve it step by step, or --proof to see the whole proofs.
"""

import sys
from pathlib import Path

from kb import FolKB

PEOPLE = ["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"]

if __name__ == "__main__":
    kb = FolKB.load(Path(__file__).with_name("zebra.kb"))
    if "--explain" in sys.argv:
        for step in kb.explain():
            print(step)
    for thing, deed in ("Water", "drinks water"), ("Zebra", "owns the zebra"):
        for person in PEOPLE:
            if proof := kb.prove(f"{person} = {thing}"):
                print(f"The {person} {deed}. Its proof is checked: {proof.check()}")
                if "--proof" in sys.argv:
                    print(proof)
