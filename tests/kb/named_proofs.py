"""Derivations by named rules and chains of laws, as students write them. The labels are model-labelled."""

# Each has its premises, its conclusion, its text, and for a wrong one the line and some words of its fault.
RIGHT = {
    "Rosen's canoe trip": (
        ["~p & q", "r -> p", "~r -> s", "s -> t"],
        "t",
        """Step          Reason
        1. ¬p ∧ q     Premise
        2. ¬p         Simplification using (1)
        3. r → p      Premise
        4. ¬r         Modus tollens using (2) and (3)
        5. ¬r → s     Premise
        6. s          Modus ponens using (4) and (5)
        7. s → t      Premise
        8. t          Modus ponens using (6) and (7)""",
    ),
    "Rosen's program": (
        ["p -> q", "~p -> r", "r -> s"],
        "~q -> s",
        """1. p → q Hypothesis
        2. ¬q → ¬p Contrapositive of (1)
        3. ¬p → r Hypothesis
        4. ¬q → r Hypothetical syllogism from (2) and (3)
        5. r → s Hypothesis
        6. ¬q → s H.S. 4, 5""",
    ),
    "no pit beside the start": (
        ["B11 <=> (P12 | P21)", "~B11"],
        "~P12 & ~P21",
        """R2: B11 ⇔ (P12 ∨ P21)   given
        R4: ¬B11   given
        R6: (B11 ⇒ (P12 ∨ P21)) ∧ ((P12 ∨ P21) ⇒ B11)   biconditional elimination on R2
        R7: (P12 ∨ P21) ⇒ B11   And-Elimination on R6
        R8: ¬B11 ⇒ ¬(P12 ∨ P21)   contraposition, R7
        R9: ¬(P12 ∨ P21)   Modus Ponens with R8 and R4
        R10: ¬P12 ∧ ¬P21   De Morgan's rule, R9""",
    ),
    "Copi's abbreviations": (
        ["A | B", "A -> C", "B -> D", "~C"],
        "D | E",
        """1. A v B  Premise
        2. A -> C  Premise
        3. B -> D  Premise
        4. ~C  Premise
        5. C v D  1, 2, 3 CD
        6. D  4, 5 DS
        7. D v E  6 Add""",
    ),
    "Epp's names": (
        ["p & q", "p | s -> r", "~r | t"],
        "t",
        """1. p ∧ q  premise
        2. p  by specialization from 1
        3. p ∨ s  by generalization from 2
        4. p ∨ s → r  premise
        5. r  by modus ponens from 3 and 4
        6. ~r ∨ t  premise
        7. t  by elimination from 5 and 6""",
    ),
    "resolution among other rules": (
        ["p | q", "p -> r", "~q"],
        "r",
        """1. p | q  premise
        2. p -> r  premise
        3. ~p | r  implication elimination 2
        4. q | r  resolution 1, 3
        5. ~q  premise
        6. r  disjunctive syllogism 4, 5""",
    ),
    "a student has not read the book": (
        ["exists x. C(x) & ~B(x)", "forall x. C(x) -> P(x)"],
        "exists x. P(x) & ~B(x)",
        """1. ∃x(C(x) ∧ ¬B(x))  Premise
        2. C(a) ∧ ¬B(a)  Existential instantiation from (1)
        3. C(a)  Simplification from (2)
        4. ∀x(C(x) → P(x))  Premise
        5. C(a) → P(a)  Universal instantiation from (4)
        6. P(a)  Modus ponens from (3) and (5)
        7. ¬B(a)  Simplification from (2)
        8. P(a) ∧ ¬B(a)  Conjunction from (6) and (7)
        9. ∃x(P(x) ∧ ¬B(x))  Existential generalization from (8)""",
    ),
    "an arbitrary element": (
        ["forall x. P(x) -> Q(x)", "forall x. Q(x) -> R(x)"],
        "forall x. P(x) -> R(x)",
        """1. ∀x (P(x) → Q(x))  premise
        2. ∀x (Q(x) → R(x))  premise
        3. P(c) → Q(c)  UI 1
        4. Q(c) → R(c)  UI 2
        5. P(c) → R(c)  HS 3, 4
        6. ∀y (P(y) → R(y))  UG 5""",
    ),
    "a variable as the arbitrary element": (
        ["forall x. P(x) & Q(x)"],
        "forall x. P(x)",
        "1. ∀x (P(x) ∧ Q(x))  premise\n2. P(y) ∧ Q(y)  UI 1\n3. P(y)  Simp 2\n4. ∀x P(x)  UG 3",
    ),
    "the greedy king": (
        ["forall x. King(x) & Greedy(x) -> Evil(x)", "King(John)", "Greedy(John)"],
        "Evil(John)",
        """1. ∀x (King(x) ∧ Greedy(x) ⇒ Evil(x))  premise
        2. King(John)  premise
        3. Greedy(John)  premise
        4. Evil(John)  Generalized Modus Ponens 1, 2, 3""",
    ),
    "resolution straight to the conclusion": (
        ["p | q", "~p | r"],
        "q | r",
        "1. p | q  premise\n2. ~p | r  premise\n3. q | r  resolution 1, 2",
    ),
    "premises with no reason": (["p -> q", "p"], "q", "1. p -> q\n2. p\n3. ∴ q  (1, 2, modus ponens)"),
    "remarks on the names": (
        ["exists x. P(x)", "forall x. Q(x)"],
        "exists x. P(x) & Q(x)",
        """1. ∃x P(x)  premise
        2. P(c) for some element c  EI 1
        3. ∀x Q(x)  premise
        4. Q(c)  universal instantiation 3 {x/c}
        5. Q(c) ∧ P(c)  Conj 2, 4
        6. ∃x (P(x) ∧ Q(x))  EG 5""",
    ),
    "a chain in a table": (
        [],
        "a & a <=> a",
        "| Step | Law |\n|---|---|\n| 1. a ∧ a | |\n| 2. ≡ a | idempotence 1 |\nTherefore a ∧ a ≡ a.",
    ),
    "Rosen's chain": (
        [],
        "~(p | (~p & q)) <=> ~p & ~q",
        """¬(p ∨ (¬p ∧ q)) ≡ ¬p ∧ ¬(¬p ∧ q)  by the second De Morgan law
        ≡ ¬p ∧ [¬(¬p) ∨ ¬q]  by the first De Morgan law
        ≡ ¬p ∧ (p ∨ ¬q)  by the double negation law
        ≡ (¬p ∧ p) ∨ (¬p ∧ ¬q)  by the second distributive law
        ≡ F ∨ (¬p ∧ ¬q)  negation law
        ≡ (¬p ∧ ¬q) ∨ F  by the commutative law for disjunction
        ≡ ¬p ∧ ¬q  by the identity law for F""",
    ),
    "a tautology": (
        [],
        "p & q -> p | q",
        """Show that this is a tautology.
        (p ∧ q) → (p ∨ q)
        ≡ ¬(p ∧ q) ∨ (p ∨ q) (definition of implication)
        ≡ (¬p ∨ ¬q) ∨ (p ∨ q) (De Morgan’s law)
        ≡ (¬p ∨ p) ∨ (¬q ∨ q) (associative and commutative laws)
        ≡ T ∨ T (negation laws, twice)
        ≡ T (domination)
        So it is always true.""",
    ),
    "Epp's chain": (
        [],
        "~(~p & q) & (p | q) <=> p",
        """∼(∼p ∧ q) ∧ (p ∨ q) ≡ (∼(∼p) ∨ ∼q) ∧ (p ∨ q) by De Morgan's laws
        ≡ (p ∨ ∼q) ∧ (p ∨ q) by the double negative law
        ≡ p ∨ (∼q ∧ q) by the distributive law
        ≡ p ∨ c by the negation law
        ≡ p by the identity law.""",
    ),
    "a conversion to CNF": (
        ["B <=> P | Q"],
        "(~B | P | Q) & (~P | B) & (~Q | B)",
        """B <=> P | Q
        <=> (B => P | Q) & (P | Q => B)   [biconditional elimination]
        <=> (~B | P | Q) & (~(P | Q) | B)   [implication elimination]
        <=> (~B | P | Q) & ((~P & ~Q) | B)   [DeMorgan]
        <=> (~B | P | Q) & (~P | B) & (~Q | B)   [distributivity of ∨ over ∧]""",
    ),
    "from right to left, with numbers": (
        [],
        "p | (p & q) <=> p & p",
        "1. p & p\n2. = p   idempotent law\n3. = (q & p) | p   absorption",
    ),
    "laws between the lines": (
        [],
        "(p -> q) <=> (~q -> ~p)",
        "  p → q\n≡ ⟨implication⟩\n  ¬p ∨ q\n≡ ⟨double negation⟩\n  ¬¬q ∨ ¬p\n≡ ⟨implication⟩\n  ¬q → ¬p",
    ),
    "both sides on each line": (
        [],
        "~(p -> q) <=> p & ~q",
        "¬(p → q) ≡ ¬(¬p ∨ q)  implication\n¬(¬p ∨ q) ≡ p ∧ ¬q  De Morgan and double negation",
    ),
    "LaTeX": (
        [],
        "~(p & ~q) <=> ~p | q",
        r"""\begin{align*}
        \neg(p \land \neg q) &\equiv \neg p \lor \neg\neg q && \text{De Morgan} \\
        &\equiv \neg p \lor q && \text{double negation}
        \end{align*}""",
    ),
    "a chain with quantifiers": (
        [],
        "~(forall x. P(x) -> Q(x)) <=> (exists x. P(x) & ~Q(x))",
        """¬∀x (P(x) → Q(x))
        ≡ ∃x ¬(P(x) → Q(x))  De Morgan's law for quantifiers
        ≡ ∃x ¬(¬P(x) ∨ Q(x))  implication elimination
        ≡ ∃x (P(x) ∧ ¬Q(x))  De Morgan, double negation""",
    ),
}

WRONG = {
    "denying the antecedent": (
        ["p -> q", "~p"],
        "~q",
        "1. p -> q  premise\n2. ~p  premise\n3. ~q  modus tollens 1, 2",
        (3, "does not follow"),
    ),
    "the wrong name": (
        ["p -> q", "~q"],
        "~p",
        "1. p -> q  premise\n2. ~q  premise\n3. ~p  modus ponens 1, 2",
        (3, "modus tollens"),
    ),
    "simplification inside a conditional": (
        ["p & q -> r"],
        "p -> r",
        "1. p & q -> r  premise\n2. p -> r  simplification 1",
        (2, "does not follow"),
    ),
    "instantiating in the wrong order": (
        ["forall x. P(x) -> Q(x)", "exists x. P(x)"],
        "exists x. Q(x)",
        """1. ∀x (P(x) → Q(x))  premise
        2. ∃x P(x)  premise
        3. P(c) → Q(c)  UI 1
        4. P(c)  EI 2
        5. Q(c)  MP 3, 4
        6. ∃x Q(x)  EG 5""",
        (4, "not fresh"),
    ),
    "from some to all": (
        ["exists x. P(x)"],
        "forall x. P(x)",
        "1. ∃x P(x)  premise\n2. P(c)  existential instantiation 1\n3. ∀x P(x)  universal generalization 2",
        (3, "not arbitrary"),
    ),
    "from John to all": (
        ["King(John)"],
        "forall x. King(x)",
        "1. King(John)  premise\n2. ∀x King(x)  universal generalisation 1",
        (2, "in a premise"),
    ),
    "swapping the quantifiers": (
        ["forall x. exists y. L(x, y)"],
        "exists y. forall x. L(x, y)",
        """1. ∀x ∃y L(x, y)  premise
        2. ∃y L(a, y)  UI 1
        3. L(a, b)  EI 2
        4. ∀x L(x, b)  UG 3
        5. ∃y ∀x L(x, y)  EG 4""",
        (4, "b was chosen for it"),
    ),
    "a law left unnamed": (
        [],
        "~(~p | q) <=> p & ~q",
        "¬(¬p ∨ q)\n≡ p ∧ ¬q  De Morgan",
        (2, "double negation and De Morgan"),
    ),
    "identity for domination": ([], "p | true <=> true", "p ∨ T\n≡ T  identity law", (2, "domination")),
    "the converse": ([], "(p -> q) <=> (q -> p)", "p → q\n≡ q → p  commutativity", (2, "not equivalent")),
    "only a change of order": ([], "p & q <=> q & p", "p ∧ q\n≡ q ∧ p  De Morgan", (2, "commutativity")),
    "no law": ([], "~~p <=> p", "¬¬p\n≡ p", (2, "double negation")),
    "another start": ([], "~~p <=> p", "p ∧ p\n≡ p  idempotence", (1, "must start")),
    "a gap between the lines": (
        [],
        "~~p <=> q",
        "¬¬p ≡ p  double negation\nq ∧ q ≡ q  idempotence",
        (2, "before the sign"),
    ),
}
