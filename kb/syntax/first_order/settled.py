"""What earlier sentences have settled about names, on which the reading of later ones depends."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.signature import Use
from kb.syntax.first_order.symbols import Symbols
from kb.syntax.naming import (
    CONVENTIONS,
    Naming,
    is_variable_name,
)


@dataclass(frozen=True)
class Settled:
    names: str | None = None  # the convention, if one is stated
    juxtaposed: bool = False  # whether Rxy is R(x, y)
    naming: Naming = field(default_factory=Naming)
    symbols: Symbols = field(default_factory=Symbols)
    declared: Declarations = field(default_factory=Declarations)

    def __post_init__(self) -> None:
        if self.names is not None and self.names not in CONVENTIONS:
            raise ValueError(f"names can be {', '.join(CONVENTIONS)}, but not {self.names!r}.")

    @property
    def signature(self) -> Mapping[str, Use]:
        return self.symbols.uses

    def is_variable(self, name: str) -> bool:
        if self.names:
            return CONVENTIONS[self.names](name)
        return is_variable_name(name) or name in self.naming.variables
