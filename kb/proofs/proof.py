"""A refutation that can write itself out."""

from kb.proofs import views
from kb.proofs.refutation import Refutation


class Proof(Refutation):
    """Why a query follows.

    >>> from kb import KB
    >>> print(KB("Rain -> Wet", "Rain").prove("Wet"))
    Proof of Wet
    1. ~Rain | Wet   from Rain -> Wet
    2. Rain          from Rain
    3. ~Wet          from the negated query
    4. Wet           resolve 1, 2 on Rain
    5. false         resolve 3, 4 on Wet
    """

    def to_text(self) -> str:
        return views.text(self)

    def to_markdown(self) -> str:
        return views.markdown(self)

    def to_latex(self) -> str:
        """Write a fragment that needs no package."""
        return views.latex(self)

    def to_dot(self) -> str:
        """Write a graph for Graphviz."""
        return views.dot(self)

    def _repr_html_(self) -> str:
        return views.html(self)

    __str__ = __repr__ = to_text
    _repr_markdown_ = to_markdown
