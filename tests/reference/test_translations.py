import json

from kb import compare


def test_every_translation_gets_its_label(reference):
    entries = json.loads((reference / "derivations" / "translations.json").read_text(encoding="utf-8"))
    assert entries
    for entry in entries:
        found = compare(entry["answer"], entry["key"])
        assert found.relation == entry["relation"], entry
        if found.relation != "equivalent":
            assert found.witness.satisfies(found.answer) == found.answer_holds, entry
            assert found.witness.satisfies(found.key) != found.answer_holds, entry
