"""Exercises to start from: each has its sentences and its query."""

EXAMPLES = {
    "A cancelled match": (
        """# One sentence on each line.
# Connectives: ~ & | -> <=>
Rain | Snow
Rain -> Wet
Snow -> Cold & Wet
Wet -> ~Match""",
        "~Match",
    ),
    "A breeze in the cave": (
        """# B is a breeze, and P is a pit.
R1: ~P1,1
R2: B1,1 <=> P1,2 | P2,1
R3: B1,2 <=> P1,1 | P2,2 | P1,3
R4: ~B1,1
R5: B1,2
R6: ~P2,2""",
        "P1,3",
    ),
    "A fallacy": ("# Does wet grass prove rain?\nRain -> Wet\nWet", "Rain"),
    "Rules for chaining": (
        "Flour\nWater\nOven\nFlour & Water -> Dough\nDough & Oven -> Bread\nBread & Cheese -> Lunch\nCheese",
        "Lunch",
    ),
    "Knights and knaves": (
        """# Knights never lie; knaves always do.
# Ann says that Bob is a knave.
Ann <=> ~Bob
# Bob says that the others are alike.
Bob <=> (Ann <=> Cy)
# Cy says that both are knights.
Cy <=> Ann & Bob""",
        "~Cy",
    ),
    "First-order: every keeper": (
        """forall x. Keeper(x) -> exists y. Animal(y) & Feeds(x, y)
forall x, y. Feeds(x, y) & Animal(y) -> Trusts(y, x)
Keeper(Mia)""",
        "exists y. Trusts(y, Mia)",
    ),
    "First-order: who are the ancestors?": (
        """Parent(Ada, Ben)
Parent(Ben, Cleo)
forall x, y. Parent(x, y) -> Ancestor(x, y)
forall x, y, z. Parent(x, y) & Ancestor(y, z) -> Ancestor(x, z)""",
        "Ancestor(x, Cleo)",
    ),
    "First-order: swapped quantifiers": (
        "forall x. exists y. Likes(x, y)",
        "exists y. forall x. Likes(x, y)",
    ),
}
