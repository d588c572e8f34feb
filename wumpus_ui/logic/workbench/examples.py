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
    "Sorts: a small sudoku": (
        """# Choose Explain to fill in the grid, step by step.
sort N = {1..4}, Corner = {1, 3}, Offset = {0, 1}
function Digit(N, N) -> N
row: forall y, n in N. exists! x in N. Digit(y, x) = n
column: forall x, n in N. exists! y in N. Digit(y, x) = n
box: forall y, x in Corner, n in N. exists! v, u in Offset. Digit(y + v, x + u) = n
Digit(1, 1) = 1
Digit(2, 3) = 2
Digit(3, 2) = 3
Digit(4, 4) = 4""",
        "",
    ),
    "Sorts: eight queens": (
        """# Queen(x) is the row of the queen in column x.
sort N = {1..8}
function Queen(N) -> N
rows: forall y in N. exists! x in N. Queen(x) = y
diagonals: forall x, z in N. x < z -> abs(Queen(z) - Queen(x)) != z - x""",
        "Queen(1) != 1",
    ),
    "Sorts: the whole cave": (
        """# One sentence speaks of every room.
sort N = {1..4}
breeze: forall x, y. Breezy(x, y) <=> exists u, v. abs(u - x) + abs(v - y) = 1 & Pit(u, v)
~Pit(1, 1)
~Breezy(1, 1)
Breezy(2, 1)
~Breezy(1, 2)""",
        "Pit(3, 1)",
    ),
}
