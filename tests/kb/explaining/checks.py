"""Check the explanations of random small problems against every interpretation."""

from itertools import combinations, islice

from kb import KB, FolKB
from kb.files.sentences import read_kb
from tests.kb.fol.finite.problems import Problem, applied


class Oracle:
    """Each sentence (by its label) and literal (by its text) is the set of interpretations that it allows."""

    def __init__(self, size, sentences, literals):
        self.everywhere, self.sentences, self.literals = frozenset(range(size)), sentences, literals
        self.meanings = {**sentences, **literals, "false": frozenset()}

    def allowed(self, cited):
        return self.everywhere.intersection(*(self.meanings[each] for each in cited))

    def entailed(self, cited):
        allowed = self.allowed(cited)
        return {text for text, its in self.literals.items() if allowed <= its}

    def known(self, facts):
        """Give the facts, and the other values that a known value rules out."""
        values = {fact for fact in facts if " = " in fact}
        ruled_out = (self.entailed([value]) - self.entailed([]) for value in values)
        cells = tuple(value.split(" = ")[0] + " != " for value in values)
        return {
            *facts,
            *(each for each in set().union(self.entailed([]), *ruled_out) if each.startswith(cells)),
        }

    def check_steps(self, steps):
        """Each step follows from what it cites, needs all of it, says something new, and has a proof."""
        facts = set()
        for step in steps:
            conclusions, cited = [*map(str, step.conclusions)], [*step.labels, *map(str, step.facts)]
            claim = self.allowed(conclusions)
            assert conclusions and facts.isdisjoint(conclusions) and facts.issuperset(map(str, step.facts))
            assert self.allowed(cited) <= claim
            assert not any(self.allowed({*cited} - {spare}) <= claim for spare in cited)
            assert step.proof.check() and {use.sentence for use in step.instances} <= {*step.sentences}
            facts.update(conclusions)

    def check_everything(self, steps):
        """The steps reach every entailed literal. None could be easier, or draw more from its reason."""
        facts = []
        for step in steps:
            known, size = self.known(facts), len(step.sentences)
            for fewer in combinations(self.sentences, size - 1) if size else ():
                assert self.entailed([*fewer, *facts]) <= known
            for sentences in combinations(self.sentences, size) if step.facts else ():
                for fewer in combinations(facts, len(step.facts) - 1):
                    assert self.entailed([*sentences, *fewer]) <= known
            facts += map(str, step.conclusions)
            assert self.entailed([*step.labels, *map(str, step.facts)]) <= self.known(facts)
        assert self.known(facts) == self.entailed(self.sentences)

    def check_goal(self, steps, goal):
        """The last step gives the goal, and each other conclusion is cited."""
        assert [*map(str, steps[-1].conclusions)] == [goal]
        assert {c for step in steps[:-1] for c in step.conclusions} == {
            f for step in steps for f in step.facts
        }

    def check(self, kb, query, meaning):
        """Check the steps with no query and with one, and give their number."""
        steps, for_query = [*kb.explain()], [*kb.explain(query)]
        models, goal = self.allowed(self.sentences), str(kb.read(query))
        self.check_steps(steps)
        if not models:
            self.check_goal(steps, "false")
            assert for_query == steps
            return len(steps)
        self.check_everything(steps)
        assert bool(for_query) == (models <= meaning)
        if for_query:
            self.meanings[goal] = meaning
            self.check_steps(for_query)
            self.check_goal(for_query, goal)
        return len(steps) + len(for_query)


def check_with_sorts(random):
    problem = Problem(random)
    worlds, hidden = problem.interpretations, random.choice(problem.interpretations)

    def where(test):
        return frozenset(n for n, world in enumerate(worlds) if test(world))

    def meaning(phrase):
        return where(lambda world: phrase.value(world, {}))

    def is_a_clue(phrase):
        """Most are true in one hidden interpretation, and rule out some other."""
        is_true = phrase.value(hidden, {}) or random.random() < 0.02
        return is_true and not all(phrase.value(world, {}) for world in random.choices(worlds, k=6))

    told = [*islice(filter(is_a_clue, (problem.sentence(2) for _ in range(25))), 5)]
    literals = {}
    for (name, row), values in problem._ranges().items():
        for value in values:
            term, its = applied(name, row), where(lambda world, key=(name, row), it=value: world[key] == it)
            if name in problem.predicates:
                literals[term if value else f"~{term}"] = its
            else:
                literals |= {f"{term} = {value}": its, f"{term} != {value}": where(bool) - its}
    problem.sentences = [each._replace(text=f"S{n}: {each.text}") for n, each in enumerate(told)]
    oracle = Oracle(len(worlds), {f"S{n}": meaning(each) for n, each in enumerate(told)}, literals)
    query = problem.sentence(1)
    return oracle.check(FolKB(*problem.lines()), query.text, meaning(query))


def check_propositional(random):
    names = "ABCDEG"
    everywhere = frozenset(range(2 ** len(names)))
    true = {name: frozenset(n for n in everywhere if n >> bit & 1) for bit, name in enumerate(names)}
    literals = true | {f"~{name}": everywhere - its for name, its in true.items()}

    def sentence():
        texts = random.sample([*literals], random.choice([1, 2, 2, 2, 3, 3, 3]))
        sign, join = random.choice([(" | ", frozenset.__or__)] * 3 + [(" xor ", frozenset.__xor__)])
        meaning = frozenset()
        for text in texts:
            meaning = join(meaning, literals[text])
        return sign.join(texts), meaning

    told = {f"S{n}": sentence() for n in range(random.randint(6, 11))}
    kb = KB(*read_kb("\n".join(f"{label}: {text}" for label, (text, _) in told.items()))[0])
    oracle = Oracle(len(everywhere), {label: meaning for label, (_, meaning) in told.items()}, literals)
    return oracle.check(kb, *sentence())
