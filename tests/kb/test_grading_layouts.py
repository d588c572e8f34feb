"""Right proofs in layouts that students use. Each is read, or is reported as unread, but is never wrong."""

import pytest

from kb import ParseError, grading
from kb.fol import grading as first_order

PREMISES = "1. ~P | Q ¦ 2. P ¦ 3. ~Q"
READ = f"""
    {PREMISES} ¦ 4. Q  1, 2 ¦ 5. false  from 3 and 4, 2 literals cancel
    {PREMISES} ¦ 4. Q  from 1 and 2 (attempt 2) ¦ 5. []  3, 4 (2 marks)
    {PREMISES} ¦ 4. Q  1, 2 by rule 7 ¦ 5. []  3, 4, see 7.5
    {PREMISES} ¦ 4. Q  1, 2, used in 5 ¦ 5. []  3, 4 so 3 is false
    1. ~P | Q  premise (2 literals) ¦ 2. P  given, 1 literal ¦ 3. ~Q  negated goal, 1 clause ¦ 4. Q ¦ 5. []
    1.1 ~P | Q ¦ 1.2 P ¦ 1.3 ~Q ¦ 2.1 Q  from 1.1 and 1.2 ¦ 2.2 []  1.3, 2.1
    (1.1) ~P | Q ¦ (1.2) P ¦ (2) ~Q ¦ (3) Q  (1.1), (1.2) ¦ (4) []  (2), (3)
    1.1. ~P | Q  premise 1 ¦ 2.1. P ¦ 3.1. ~Q ¦ 4. Q  1.1+2.1 ¦ 5. []  3.1+4
    {PREMISES} ¦ 4. Q  1, 2 ¦ 5. ■  3, 4
    {PREMISES} ¦ 4. Q  1, 2 ¦ 5. 0  3, 4
    {PREMISES} ¦ 4. Q ¦ 5. 0
    {PREMISES} ¦ 4. Q ¦ 5. F
    ~P | Q ¦ P ¦ ~Q ¦ Q ¦ F
    ~P | Q ¦ P ¦ ~Q ¦ Q ¦ 0
    {PREMISES} ¦ 4. Q ¦ 5. Box  (3, 4)
    {PREMISES} ¦ 4. Q ¦ 5. ↯  (3, 4)
    {PREMISES} ¦ 4. Q ¦ 5. \\blacksquare  (3, 4)
    {PREMISES} ¦ 4. Q  (1, 2) ¦ 5. []  (3, 4) ¦ ■
    b ¦ {PREMISES} ¦ 4. Q ¦ 5. []
    {PREMISES} ¦ x ¦ 4. Q ¦ 5. [] ¦ Z
    ~P | Q  (1) ¦ P  (2) ¦ ~Q  (3) ¦ Q  from (1) and (2)  (4) ¦ []  from (3) and (4)  (5)
    ~P | Q ... (1) ¦ P ... (2) ¦ ~Q ... (3) ¦ From (1) and (2): Q ... (4) ¦ From (3) and (4): []
    ~P | Q  premise [C1] ¦ P  premise [C2] ¦ ~Q  negated query [C3] ¦ Q  C1, C2 [C4] ¦ []  C3, C4 [C5]
    C1: ~P | Q ¦ C2: P ¦ C3: ~Q ¦ - Resolve C1 & C2 → Q [C4] ¦ - Resolve C4 & C3 → □
    A. ~P | Q ¦ B. P ¦ ¬G. ~Q ¦ 1. Q  A, B ¦ 2. □  1, ¬G
    1. ~P | Q ¦ 2. P ¦ ~G: ~Q ¦ 3. Q  1, 2 ¦ 4. □  3, ~G
    1. ~P | Q ¦ 2. P ¦ (¬α) ~Q ¦ 3. Q  1, 2 ¦ 4. □  3, ¬α
    1 (~P,Q) ¦ 2 (P,) ¦ 3 (~Q,) ¦ 4 R[1a,2] = (Q,) ¦ 5 R[3,4] = ()
    1. (~P, Q) ¦ 2. (P) ¦ 3. (~Q) ¦ 4. (Q)  R[1a, 2a] ¦ 5. ()  R[3, 4]
    1. P -> Q ≡ ~P | Q  premise ¦ 2. P ¦ 3. ~Q ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    0. ~P | Q ¦ 1. P ¦ 2. ~Q ¦ 3. Q  0, 1 ¦ 4. []  2, 3
    {PREMISES} ¦ Resolve 1 and 2: ¦ 4. Q ¦ Resolve 3 and 4: ¦ 5. []
    {PREMISES} ¦ 4. Q ¦     from 1 and 2 ¦ 5. [] ¦     from 3 and 4
    {PREMISES} ¦ 4. Q  aus 1 und 2 ¦ 5. []  de 3 y 4
    {PREMISES} ¦ 4. Q  1, 2 with 2 as the unit ¦ 5. []  the two unit clauses 3 and 4
    {PREMISES} ¦ 4. Q  resolve on one literal ¦ 5. []  two units clash
    1. (P -> Q) & P & ~Q  KB and negated query ¦ 2. (~P | Q) & P & ~Q  CNF of 1 ¦ 3. ~P | Q  from 2 ¦ \
    P ¦ ~Q ¦ Q ¦ []
    1. P -> Q  premise ¦ 2. P  premise ¦ 3. ~Q ¦ 4. ~P | Q  1, implication law ¦ 5. Q  2, 4 MP ¦ 6. []  3, 5
""".strip().split("\n")
UNREAD = f"""
    Clauses: {{~P, Q}}, {{P}}, {{~Q}} ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    S = {{{{~P, Q}}, {{P}}, {{~Q}}}} ¦ Q ¦ []
    1. ~P | Q   2. P   3. ~Q ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    1. ~P | Q; 2. P; 3. ~Q; 4. Q (1, 2); 5. [] (3, 4)
    {{~P, Q}}, {{P}}, {{~Q}} ¦ {{Q}} ¦ {{}}
    {{~P, Q}} {{P}} ¦ ------- ¦ {{Q}} {{~Q}} ¦ ------- ¦ {{}}
    ~P | Q     P ¦ \\   / ¦ Q     ~Q ¦ \\  / ¦ []
    {PREMISES} ¦ Resolution: ¦ 1. Q  from 1, 2 ¦ 2. []  from 1 and 3
    {PREMISES} ¦ Step 4: Resolve 1 and 2 ¦ Result: Q ¦ Step 5: Resolve 3 and 4 ¦ Result: []
    1. Convert to CNF ¦ ~P | Q ¦ P ¦ 2. Negate the query ¦ ~Q ¦ 3. Resolve ¦ Q ¦ []
    {PREMISES} ¦ 4. Q  1, 2 ¦ 5. leere Klausel  3, 4
    {PREMISES} ¦ 4. Q  1, 2 ¦ 5. X  3, 4
    {PREMISES} ¦ 4. Q  1, 2 ¦ 5. #  3, 4
    {PREMISES} ¦ 4. Q  1, 2 ¦ 3 and 4 clash, done
    {PREMISES} ¦ 4. Q  1, 2 ¦ 5. Q & ~Q  3, 4
    {PREMISES} ¦ 4. (~P | Q), P ⊢ Q ¦ 5. Q, ~Q ⊢ []
    {PREMISES} ¦ 4. (~P | Q) + P = Q ¦ 5. Q + ~Q = []
    {PREMISES} ¦ 4. (~P | Q) & P => Q ¦ 5. Q & ~Q => []
    {PREMISES} ¦ Res({{~P, Q}}, {{P}}) = {{Q}} ¦ Res({{Q}}, {{~Q}}) = {{}}
    {PREMISES} ¦ 1 mit 2 ergibt Q (4) ¦ 3 mit 4 ergibt []
    {PREMISES} ¦ 4. 1,2: Q ¦ 5. 3,4: []
    {PREMISES} ¦ (1)+(2) -> (4) Q ¦ (3)+(4) -> (5) []
    {PREMISES} ¦ Resolving 1 and 2 gives 4: Q ¦ Resolving 3 and 4 gives 5: []
    1. ~P | Q ¦ 2. P ¦ NG: ~Q ¦ 3. Q  1, 2 ¦ 4. □  3, NG
    1. ~p | q ¦ 2. p ¦ 3. ~q ¦ 4. q  1, 2 ¦ 5. []  3, 4
    α. ~P | Q ¦ β. P ¦ γ. ~Q ¦ δ. Q  α, β ¦ ε. []  γ, δ
    KB1: ~P | Q ¦ KB2: P ¦ Goal': ~Q ¦ R1: Q  KB1, KB2 ¦ R2: []  R1, Goal'
    1-1 ~P | Q ¦ 1-2 P ¦ 1-3 ~Q ¦ 2-1 Q  1-1, 1-2 ¦ 2-2 []  1-3, 2-1
    1. P' + Q ¦ 2. P ¦ 3. Q' ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    1. ['~P', 'Q'] ¦ 2. ['P'] ¦ 3. ['~Q'] ¦ 4. ['Q']  1, 2 ¦ 5. []  3, 4
    1. (P -> Q) <=> (~P | Q) ¦ 2. P ¦ 3. ~Q ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    1. P -> Q  becomes  ~P | Q ¦ 2. P ¦ 3. ~Q ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    1. P -> Q ¦    = ~P | Q ¦ 2. P ¦ 3. ~Q ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    1. ~P | ¦    Q ¦ 2. P ¦ 3. ~Q ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    1. ~P ¦    ∨ Q ¦ 2. P ¦ 3. ~Q ¦ 4. Q  1, 2 ¦ 5. []  3, 4
    1 & \\neg P \\lor Q & premise \\\\ ¦ 2 & P & premise \\\\ ¦ 3 & \\neg Q & goal \\\\ ¦ \
    4 & Q & 1, 2 \\\\ ¦ 5 & \\Box & 3, 4
    ~P | Q  1 ¦ P  2 ¦ ~Q  3 ¦ Q  1, 2  4 ¦ []  3, 4  5
    1. premise  ~P | Q ¦ 2. premise  P ¦ 3. negated query  ~Q ¦ 4. 1, 2  Q ¦ 5. 3, 4  []
    1. ~P | Q ¦ 2. P ¦ 3. Q  goal ¦ 4. ~Q  negation of 3 ¦ 5. Q  1, 2 ¦ 6. []  4, 5
    {PREMISES} ¦ 4. Q  1.1, 2.1 ¦ 5. []  3.1, 4.1
""".strip().split("\n")

CLAUSES = "1. ~Man(x) | Mortal(x) ¦ 2. Man(Plato) ¦ 3. ~Mortal(Plato)"
FIRST_ORDER_READ = f"""
    {CLAUSES} ¦ 4. Mortal(Plato)  1, 2 {{x: Plato}} ¦ 5. []  3, 4
    {CLAUSES} ¦ 4. Mortal(Plato)  1, 2 {{'x': 'Plato'}} ¦ 5. ■  3, 4
    {CLAUSES} ¦ 4. Mortal(Plato)  1, 2 {{x\\Plato}} ¦ 5. 0  3, 4
    {CLAUSES} ¦ 4. Mortal(Plato)  1, 2 with Plato for x ¦ 5. F
    {CLAUSES} ¦ 4. Mortal(Plato)  1, 2, replace x by Plato ¦ 5. []  3, 4, 2 literals cancel
    {CLAUSES} ¦ 4. Mortal(Plato)  1, 2 σ1 = {{x1/Plato}} ¦ 5. []  3, 4 σ2 = {{}}
    {CLAUSES} ¦ Resolve 1 and 2 {{x/Plato}}: Mortal(Plato) ¦ Resolve 3 and 4: []
    {CLAUSES} ¦ 4. Mortal(Plato)  1, 2 unifier: x = Plato ¦ 5. []  reason: resolution 3, 4
    C1: Man(Plato) ¦ C2: ¬Man(x) ∨ Mortal(x) ¦ C3: ¬Mortal(Plato) ¦ \
    - Resolve C1 & C2 {{x/Plato}} → Mortal(Plato) [C4] ¦ - Resolve C4 & C3 → □
    A. Man(Plato) ¦ B. ¬Man(x) ∨ Mortal(x) ¦ ¬G. ¬Mortal(Plato) ¦ 1. Mortal(Plato)  A, B ¦ 2. □  1, ¬G
    1 (Man(Plato),) ¦ 2 (~Man(x),Mortal(x)) ¦ 3 (~Mortal(Plato),) ¦ \
    4 R[1,2a]{{x=Plato}} = (Mortal(Plato),) ¦ 5 R[3,4] = []
    {CLAUSES} ¦ 4. Wise(f())  premise ¦ 5. Mortal(Plato())  1, 2 ¦ 6. []  3, 5
    1. ~Man(X) | Mortal(X) ¦ 2. Man(Plato) ¦ 3. ~Mortal(Plato) ¦ 4. Mortal(Plato)  1, 2 {{X/Plato}} ¦ 5. []
    1. forall x. Man(x) -> Mortal(x) ¦ 2. Man(Plato) -> Mortal(Plato)  UI 1 ¦ \
    3. ~Man(Plato) | Mortal(Plato)  CNF of 2 ¦ Man(Plato) ¦ ~Mortal(Plato) ¦ Mortal(Plato) ¦ []
    1. forall x. Man(x) -> Mortal(x) ¦ 2. ~Man(Plato) | Mortal(Plato)  1 {{x/Plato}} ¦ Man(Plato) ¦ \
    ~Mortal(Plato) ¦ Mortal(Plato) ¦ []
""".strip().split("\n")
FIRST_ORDER_UNREAD = """
    1. ~Man[x] | Mortal[x] ¦ 2. Man[Plato] ¦ 3. ~Mortal[Plato] ¦ 4. Mortal[Plato]  1, 2 ¦ 5. []  3, 4
    1. ~Man x | Mortal x ¦ 2. Man Plato ¦ 3. ~Mortal Plato ¦ 4. Mortal Plato  1, 2 ¦ 5. []  3, 4
    1. (or (not (Man x)) (Mortal x)) ¦ 2. (Man Plato) ¦ 3. (not (Mortal Plato)) ¦ 4. (Mortal Plato) ¦ 5. []
    1. Mortal(x) :- Man(x) ¦ 2. Man(Plato) ¦ 3. :- Mortal(Plato) ¦ 4. :- Man(Plato)  1, 3 ¦ 5. []  2, 4
    1. ~man(x) | mortal(x) ¦ 2. man(plato) ¦ 3. ~mortal(plato) ¦ 4. mortal(plato)  1, 2 ¦ 5. []  3, 4
    1. ~Man(x) | Mortal(x) ¦ 2. Man(plato) ¦ 3. ~Mortal(plato) ¦ 4. Mortal(plato)  1, 2 ¦ 5. []  3, 4
    Clauses: ~Man(x) | Mortal(x); Man(Plato); ~Mortal(Plato) ¦ Mortal(Plato) ¦ []
    1. ~Man(x) | | Mortal(x) ¦ 2. Man(Plato) ¦ 3. ~Mortal(Plato) ¦ 4. Mortal(Plato) ¦ 5. []
""".strip().split("\n")


def propositional(layout, **options):
    return grading.grade(layout.strip().replace(" ¦ ", "\n"), ["P -> Q", "P"], "Q", **options)


def quantified(layout, **options):
    told = ["forall x. Man(x) -> Mortal(x)", "Man(Plato)", "exists x. Wise(x)"]
    return first_order.grade(layout.strip().replace(" ¦ ", "\n"), told, "Mortal(Plato)", **options)


def cases(plain, with_quantifiers):
    return [*((propositional, each) for each in plain), *((quantified, each) for each in with_quantifiers)]


@pytest.mark.parametrize(("grade", "layout"), cases(READ, FIRST_ORDER_READ))
def test_a_right_proof_is_correct_in_this_layout(grade, layout):
    assert grade(layout).fault is None


@pytest.mark.parametrize(("grade", "layout"), cases(UNREAD, FIRST_ORDER_UNREAD))
def test_a_layout_that_is_not_known_is_never_the_students_mistake(grade, layout):
    try:
        result = grade(layout, keep_going=True)
    except ParseError:
        return  # no step can be read
    assert result.faults == () and (result.correct or result.unread)
    if result.unread:
        with pytest.raises(ParseError) as caught:
            grade(layout)
        assert caught.value.line in [each.line for each in result.unread]
