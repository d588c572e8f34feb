"""Each fast path gives what the general way gives."""

from random import Random

import pytest

from kb import KB, Atom, Or, parse
from kb.clauses import store
from kb.clauses.cnf import Clauses, encode
from kb.clauses.fast_encoding import encode_fast
from kb.clauses.vocabulary import Vocabulary
from kb.syntax.fast_parsing import parse_fast
from kb.syntax.parser import Parser

LITERALS = [sign + name for name in ("A", "B", "P1,2", "Pit(1,2)", "x_1", "Rain") for sign in ("", "~")]


def common_sentences(count):
    random = Random(1)
    for _ in range(count):
        head = random.choice(["", f"{random.choice(LITERALS)} -> ", f"{random.choice(LITERALS)} <=> "])
        yield head + " | ".join(random.choices(LITERALS, k=random.randint(1, 3)))


def test_fast_parsing_gives_the_formula_and_the_names_that_the_parser_gives():
    for text in common_sentences(300):
        fast_names, names = [], []
        assert parse_fast(text, fast_names) == Parser(text, names, set()).read()
        assert fast_names == names


@pytest.mark.parametrize("truth", [True, False])
def test_fast_encoding_gives_the_clauses_of_the_general_conversion(truth):
    texts = list(common_sentences(300))
    for formula in map(parse, texts + [text.replace("|", "&") for text in texts]):
        fast, general = (each(formula, Vocabulary(), truth) for each in (encode_fast, encode))
        assert list(fast.clauses) == list(general.clauses)


def test_a_literal_query_gets_the_same_answer_as_text_and_as_a_formula():
    sentences = list(common_sentences(200))
    for start in range(0, 200, 5):
        kb = KB(*sentences[start : start + 5])
        for text in LITERALS:
            assert (kb.ask(text), kb.classify(text)) == (kb.ask(parse(text)), kb.classify(parse(text)))


def test_watched_literals_find_the_same_facts_while_sentences_come_and_go(monkeypatch):
    def history(long):
        monkeypatch.setattr(store, "LONG", long)
        random, clauses, told = Random(2), store.ClauseStore(propagates=True), []
        for _ in range(3000):
            if len(told) > random.randrange(25):
                clauses.remove(told.pop(random.randrange(len(told))))
            else:
                variables = random.sample(range(1, 9), random.choice([1, 2, 3, 4, 5]))
                told.append(Clauses([tuple(random.choice([v, -v]) for v in variables)]))
                clauses.waiting[told[-1]] = None
            waiting, clauses.waiting = clauses.waiting, {}
            for encoding in waiting:
                clauses.push(encoding)
            yield "inconsistent" if clauses.inconsistent else set(clauses.facts)

    assert list(history(2)) == list(history(100))


def test_ruling_out_the_literals_of_a_long_clause_takes_few_look_ups_for_each():
    class Counted(dict):
        look_ups = 0

        def __contains__(self, literal):
            self.look_ups += 1
            return super().__contains__(literal)

    atoms = [Atom(f"X{n}") for n in range(2000)]
    kb = KB(Or(*atoms))
    facts = kb._reasoner.solver.store.facts = Counted()
    for atom in atoms[:-1]:
        kb.tell(~atom)
    assert kb.ask(atoms[-1]) and kb.statistics.by_facts == 1
    assert len(atoms) < facts.look_ups < 50 * len(atoms)
