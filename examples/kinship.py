"""Who is who in a family, from definitions like those of Russell and Norvig's section 8.3.2."""

from kb import FolKB

DEFINITIONS = [
    "Married(x, y) -> Married(y, x)",
    "Male(x) <=> ~Female(x)",
    "Married(x, y) & Female(x) -> Male(y)",  # as it happens, in this family
    "Father(x, y) <=> Parent(x, y) & Male(x)",
    "Grandparent(x, z) <=> exists y. Parent(x, y) & Parent(y, z)",
    "Sibling(x, y) <=> x != y & exists p. Parent(p, x) & Parent(p, y)",
    "Parent(x, y) -> Ancestor(x, y)",
    "Ancestor(x, y) & Parent(y, z) -> Ancestor(x, z)",
]
FAMILY = [
    "Female(Ada) & Married(Ada, Ben)",
    "Parent(Ada, Cy) & Parent(Ben, Cy) & Parent(Ada, Di) & Parent(Ben, Di)",
    "Parent(Cy, Eve) & Parent(Eve, Flo)",
    "Cy != Di",  # two names may be of one person, unless the KB is told otherwise
]
QUESTIONS = ["Married(x, Ada)", "Father(x, Di)", "Grandparent(x, Eve)", "Sibling(x, Cy)", "Ancestor(x, Flo)"]

if __name__ == "__main__":
    kb = FolKB(*DEFINITIONS, *FAMILY)
    for question in QUESTIONS:
        print(f"{question}: {', '.join(answer['x'] for answer in kb.find(question))}")
    print(kb.prove("Father(Ben, Di)"))
