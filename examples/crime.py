"""Is Colonel West a criminal? The problem of Russell and Norvig's section 9.3.1, solved in three ways."""

from kb import FolKB, fol_bc_ask, fol_fc_ask

CASE = FolKB(
    "American(x) & Weapon(y) & Sells(x, y, z) & Hostile(z) -> Criminal(x)",
    "exists x. Owns(Nono, x) & Missile(x)",  # chaining calls this missile Sk1
    "Missile(x) & Owns(Nono, x) -> Sells(West, x, Nono)",
    "Missile(x) -> Weapon(x)",
    "Enemy(x, America) -> Hostile(x)",
    "American(West)",
    "Enemy(Nono, America)",
)

if __name__ == "__main__":
    print("Forward chaining", fol_fc_ask(CASE, "Criminal(x)"), sep="\n", end="\n\n")
    print("Backward chaining", fol_bc_ask(CASE, "Criminal(x)"), sep="\n", end="\n\n")
    print(CASE.prove("Criminal(West)"))
