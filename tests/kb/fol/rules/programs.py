"""Random stratified programs, written both for a closed FolKB and for clingo."""

from random import Random

import clingo

THINGS = ["a", "b", "c", "1", "2", "3"]
VARIABLES = ["X", "Y", "Z"]


def atom(name, terms):
    return f"{name}({', '.join(terms)})" if terms else name


class Programs:
    """A sentence is a pair of texts: ours, with Prolog's names, and clingo's."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.arities = {f"p{n}": random.choice([0, 1, 1, 2, 2, 2, 3]) for n in range(6)}
        self.strata = {name: random.randrange(3) for name in self.arities}

    def fact(self):
        name = self.random.choice([*self.arities])
        text = atom(name, self.random.choices(THINGS, k=self.arities[name]))
        return text, f"{text}."

    def rule(self):
        random = self.random
        head = random.choice([*self.arities])
        if self.arities[head] == 2 and random.random() < 0.3:
            first = random.choice([name for name in self.below(head, 1) if self.arities[name] == 2])
            body = random.choice([[f"{first}(X, Y)", f"{head}(Y, Z)"], [f"{head}(X, Y)", f"{first}(Y, Z)"]])
            return f"{' & '.join(body)} -> {head}(X, Z)", f"{head}(X, Z) :- {', '.join(body)}."
        ours, used = [], []
        for name in random.choices(self.below(head, 1), k=random.randint(1, 3)):
            terms = random.choices(VARIABLES * 5 + THINGS[:2], k=self.arities[name])
            ours.append(atom(name, terms))
            used += terms
        theirs, known = [*ours], [*used * 3, *THINGS[:1]]
        if self.below(head, 0) and random.random() < 0.5:
            name = random.choice(self.below(head, 0))
            terms = random.choices([*known, "_"], k=self.arities[name])
            ours.append(f"~{atom(name, terms)}")
            theirs.append(f"not {atom(name, terms)}")
        if random.random() < 0.4:
            a, b, sign = *random.choices(known, k=2), random.choice(["!=", "=", "<", ">="])
            ours.append(f"{a} {sign} {b}")
            theirs.append(
                ours[-1] if "=" in sign and ">" not in sign else f"{a} {sign} {b}, {a} < a, {b} < a"
            )
        random.shuffle(ours)
        conclusion = atom(head, random.choices(known, k=self.arities[head]))
        return f"{' & '.join(ours)} -> {conclusion}", f"{conclusion} :- {', '.join(theirs)}."

    def below(self, head, margin):
        return [name for name in self.arities if self.strata[name] < self.strata[head] + margin]

    def query(self):
        name = self.random.choice([*self.arities])
        return name, self.random.choices(
            VARIABLES + THINGS[: self.random.choice([1, 6])], k=self.arities[name]
        )


def model_of(sentences):
    """Give clingo's one answer set."""
    control = clingo.Control(["--warn=none"])
    control.add("\n".join(theirs for _, theirs in sentences))
    control.ground()
    with control.solve(yield_=True) as models:
        return {(each.name, *map(str, each.arguments)) for each in next(iter(models)).symbols(atoms=True)}


def answers_in(model, name, terms):
    found = []
    for predicate, *values in model:
        theta = {term: value for term, value in zip(terms, values, strict=False) if term in VARIABLES}
        if predicate == name and [theta.get(term, term) for term in terms] == values:
            found.append(theta)
    return sorted(found, key=lambda theta: [*theta.values()])


def check_against_clingo(seed, make_kb, on_yes=lambda answer: None):
    """Tell, retract, assume and ask at random. Give how many answers were compared."""
    programs, compared = Programs(seed), 0
    random = programs.random
    told = {*(programs.fact() for _ in range(14)), *(programs.rule() for _ in range(6))}
    kb = make_kb(*sorted(ours for ours, _ in told))

    def compare(sentences):
        nonlocal compared
        model = model_of(sentences)
        for name, terms in (programs.query() for _ in range(3)):
            expected = answers_in(model, name, terms)
            if set(terms) & set(VARIABLES):
                assert kb.find(atom(name, terms)) == expected, (seed, name, terms)
            compared += len(expected)
        for name, *values in random.sample(sorted(model), min(2, len(model))):
            answer = kb.decide(atom(name, values))
            assert answer, (seed, name, values)
            on_yes(answer)
        text = programs.fact()[0]
        assert kb.ask(text) == any(text == atom(name, values) for name, *values in model), (seed, text)

    for _ in range(6):
        compare(told)
        sentence = programs.fact() if random.random() < 0.8 else programs.rule()
        if (move := random.random()) < 0.5:
            kb.tell(sentence[0])
            told.add(sentence)
        elif move < 0.75:
            with kb.assuming(sentence[0]):
                compare(told | {sentence})
        else:
            before, gone = {each: kb.reading.read([each[0]])[1] for each in told}, random.choice(sorted(told))
            kb.retract(gone[0])
            told = {each for each in told if before[each] != before[gone]}
    return compared
