from itertools import product
from random import Random

from kb import KB


def test_retracting_in_any_order_agrees_with_a_truth_table():
    def text(clause):
        return " | ".join(f"P{n}" if n > 0 else f"~P{-n}" for n in clause)

    worlds = [{*world} for world in product(*[(n, -n) for n in range(1, 6)])]
    for seed in range(20):
        random, kb, told = Random(seed), KB(), []
        for _ in range(100):
            atoms = random.sample(range(1, 6), random.choice([1, 2, 2, 2, 3, 3, 3, 3]))
            clause = [n * random.choice([1, -1]) for n in atoms]
            if random.random() < len(told) / 14:
                kb.retract(text(told.pop(random.randrange(len(told)))))
            elif clause not in told:
                kb.tell(text(clause))
                told.append(clause)
            models = [world for world in worlds if not any(map(world.isdisjoint, told))]
            assert kb.ask(text(clause[:1])) == all(clause[0] in model for model in models)
