import pytest

from kb.homework import hcmus
from kb.homework.format import Options
from kb.homework.source import Source


def test_a_query_too_long_to_write_out_gets_no_advice_for_python():
    clauses = [f"A{n} OR B{n} OR C{n}" for n in range(14)]
    source = Source("input.txt", "\n".join(["14", *clauses, "1", "Z"]))
    with pytest.raises(ValueError, match=r"^input\.txt: .* 100,000 literals\. The last line would be NO\.$"):
        hcmus.solve([source], Options(method=None, timeout=None))
