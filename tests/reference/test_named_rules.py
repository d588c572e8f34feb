import json

from wumpus_ui.main import main


def test_each_named_derivation_gets_its_label_from_the_command(reference, tmp_path, capsys):
    entries = json.loads((reference / "derivations" / "named.json").read_text("utf-8"))
    assert entries
    proof = tmp_path / "proof.txt"
    for entry in entries:
        proof.write_text(entry["proof"], "utf-8")
        main(["logic", "grade", *entry["premises"], entry["conclusion"], str(proof), "--json"])
        result, line = json.loads(capsys.readouterr().out), entry["first_wrong_line"]
        assert (result["correct"], result["line"]) == (line is None, line), (entry, result)
