"""Knights always tell the truth, and knaves always lie. Who is which?

The atom Ada means "Ada is a knight". Then "Ada says S" is the sentence Ada <=> S.
"""

from kb import KB

STATEMENTS = {
    "Ada": "~Ben & ~Cy",  # "Ben and Cy are both knaves."
    "Ben": "exactly(2; Ada; Ben; Cy; Di)",  # "Just two of us four are knights."
    "Cy": "Ada <=> Di",  # "Ada and Di are of the same kind."
    "Di": "~Ben",  # "Ben is a knave."
}
KINDS = {"entailed": "a knight", "contradicted": "a knave", "unknown": "either"}


def puzzle() -> KB:
    return KB(*(f"{speaker} <=> ({statement})" for speaker, statement in STATEMENTS.items()))


if __name__ == "__main__":
    kb = puzzle()
    for islander in STATEMENTS:
        print(f"{islander} is {KINDS[kb.classify(islander)]}.")
    print(kb.prove("~Ada"))
