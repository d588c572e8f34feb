"""What the textbooks and their students call the named rules and the laws.

Case, spaces, hyphens and dots make no difference, and neither do words such as "law" and "by".
"""

import re

LAW_NAMES = {
    "commutativity": "commutative; commutation; commute; comm; com",
    "associativity": "associative; association; assoc; asso",
    "double negation": "double negative; double negation elimination; double negation introduction; "
    "double neg; DN; DNE; involution; double complement",
    "contraposition": "contrapositive; contrapos; contrap; contra; transposition; transp",
    "implication elimination": "implication; material implication; conditional; conditional elimination; "
    "conditional disjunction; conditional identity; conditional equivalence; implication equivalence; "
    "conditional as disjunction; implication as or; implication elim; impl elim; impl; imp; MI; "
    "eliminate implication; eliminate implications; eliminate →; eliminate ⇒; eliminate ->; eliminate =>; "
    "→ elimination; ⇒ elimination; -> elimination; => elimination; "
    "definition of →; definition of ⇒; definition of ->; definition of =>",
    "biconditional elimination": "biconditional; biconditional elim; bicond elim; bicond; iff elimination; "
    "material equivalence; equiv; biconditional equivalence; biconditional identity; "
    "eliminate biconditional; eliminate ↔; eliminate ⇔; eliminate <->; eliminate <=>; "
    "↔ elimination; ⇔ elimination; <-> elimination; <=> elimination; "
    "definition of ↔; definition of ⇔; definition of <->; definition of <=>",
    "De Morgan": "De Morgans; Morgan; DeM; DM",
    "distributivity": "distributive; distribution; distribute; distrib; distr; dist; factoring out",
    "identity": "ident",
    "domination": "dominance; dom; universal bound; universal bounds; annihilation; annulment; null",
    "idempotence": "idempotent; idempotency; idem; idemp; tautology; taut",
    "absorption": "absorbtion; absorb; abs",
    "negation": "complement; complementation; inverse; excluded middle; non-contradiction; "
    "negations of t and c",
    "negated implication": "negated conditional; negation of implication; negation of conditional",
    "exportation": "importation; export; exp",
    "quantifier negation": "negation of quantifier; negation of quantifiers; quantifier duality; QN; "
    "De Morgan for quantifiers; generalised De Morgan",
}

RULE_NAMES = LAW_NAMES | {
    "modus ponens": "MP; MPP; modus ponendo ponens; modus ponen; modus pones; detachment",
    "modus tollens": "MT; MTT; modus tollendo tollens; modus tolens; modus tollen",
    "and-elimination": "and elim; ∧ elimination; & elimination; ∧ elim; & elim; conjunction elimination; "
    "simplification; conjunctive simplification; simpl; simp; specialisation; spec",
    "conjunction": "conj; and-introduction; and intro; ∧ introduction; & introduction; "
    "conjunction introduction; conjunctive addition; adjunction",
    "addition": "add; or-introduction; or intro; ∨ introduction; disjunction introduction; "
    "disjunctive addition; disjunctive amplification; generalisation",
    "hypothetical syllogism": "HS; hyp syll; hyp syl; syllogism; transitivity; chain",
    "disjunctive syllogism": "DS; disj syll; disj syl; elimination; modus tollendo ponens; MTP",
    "resolution": "res; resolve; unit resolution",
    "proof by cases": "cases; division into cases; proof by division into cases; or-elimination",
    "constructive dilemma": "CD; dilemma",
    "destructive dilemma": "DD",
    "contradiction rule": "",
    "biconditional introduction": "iff introduction; ↔ introduction; ⇔ introduction",
    "biconditional modus ponens": "",
    "biconditional to conditional": "",
    "conditional absorption": "",
    "false introduction": "negation elimination; not elimination; ¬ elimination",
    "proof by contradiction": "indirect proof; reductio; reductio ad absurdum; RAA; "
    "negated query; negated goal; negated conclusion; negation of query; negation of goal; "
    "negation of conclusion; negate query; negate goal; negate conclusion; assumption; assume; assumed; "
    "suppose; supposition; assume negation; assume for contradiction; assumption for contradiction; "
    "suppose for contradiction",
    "universal instantiation": "UI; univ inst; universal elimination; universal specification; US",
    "universal generalisation": "UG; univ gen; universal introduction",
    "existential instantiation": "EI; exist inst; existential elimination; existential specification; ES",
    "existential generalisation": "EG; exist gen; existential introduction",
    "universal modus ponens": "UMP; generalised modus ponens; GMP",
    "universal modus tollens": "UMT",
}

_ELIMINATIONS = (
    "biconditional elimination; biconditional elim; bicond elim; iff elimination; "
    "↔ elimination; ⇔ elimination; <-> elimination; <=> elimination"
)

# Names that some courses give to these rules, and others to a rule above. The meaning that fits counts.
SHARED_NAMES = {
    "modus ponens": "implication elimination; implication elim; impl elim; conditional elimination; "
    "→ elimination; ⇒ elimination; -> elimination; => elimination",
    "modus tollens": "contrapositive; contraposition",
    "disjunctive syllogism": "or-elimination",
    "biconditional modus ponens": _ELIMINATIONS,
    "biconditional to conditional": _ELIMINATIONS,
    "biconditional introduction": "biconditional; equivalence; equiv",
    "conditional absorption": "absorption; abs",
    "false introduction": "contradiction; contra; negation",
    "proof by contradiction": "contradiction",
    "double negation": "negation elimination; not elimination; ¬ elimination",
    "negation": "contradiction; tautology",
    "universal instantiation": "specialisation; spec; instantiation",
    "existential instantiation": "instantiation",
    "universal generalisation": "generalisation",
    "existential generalisation": "generalisation",
}


# Words that say how a rule is used, or which of its forms, as in "by the second distributive law, twice".
_FILLER = re.compile(
    r"(?i)\b(?:by|using|use|via|from|apply(?:ing)?|the|of|for|laws?|rules?|propert(?:y|ies)|theorems?"
    r"|def(?:inition|n)?|first|second|1st|2nd|twice|again|x ?2|2 ?x|reversed?|backwards?)\b"
    r"|['’]s\b|×2"
)
_FORM = re.compile(
    r"(?i)\b(?:of |for )?(?:[∧∨&|]|and|or) over \S+"
    r"|\b(?:of|for) (?:[∧∨&|]|(?:and|or|[TF]|(?:con|dis)junction)\b)"
)


def plain_name(name: str) -> str:
    """Reduce a rule's name to what tells it from the others.

    >>> plain_name("by the second De Morgan's law"), plain_name("Distributivity of ∧ over ∨")
    ('demorgan', 'distributivity')
    """
    words = _FILLER.sub("", _FORM.sub("", name)).casefold().replace("iz", "is")
    return re.sub(r"[\s.,:;'’()\[\]{}⟨⟩#*_]|-(?!>)|[–—]", "", words)
