"""Exercises to start from: each has its sentences and its query."""

EXAMPLES = {
    "A cancelled match": (
        """# One sentence on each line. Write ~ & | -> <=>, or not, and, or.
Rain | Snow
Rain -> Wet
Snow -> Cold & Wet
Wet -> ~Match""",
        "~Match",
    ),
    "A breeze in the cave": (
        """# Bx,y is a breeze in a room, and Px,y is a pit.
R1: ~P1,1
R2: B1,1 <=> P1,2 | P2,1
R3: B1,2 <=> P1,1 | P2,2 | P1,3
R4: ~B1,1
R5: B1,2
R6: ~P2,2""",
        "P1,3",
    ),
    "A fallacy": ("# Wet grass does not show that it has rained.\nRain -> Wet\nWet", "Rain"),
    "Rules for chaining": (
        "Flour\nWater\nOven\nFlour & Water -> Dough\nDough & Oven -> Bread\nBread & Cheese -> Lunch\nCheese",
        "Lunch",
    ),
    "Knights and knaves": (
        """# An atom is true of a knight, who never lies. A knave always does.
Ann <=> ~Bob            # Ann: "Bob is a knave."
Bob <=> (Ann <=> Cy)    # Bob: "Ann and Cy are alike."
Cy <=> Ann & Bob        # Cy: "Both are knights.\"""",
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
