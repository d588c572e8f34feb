"""Named weights in a file of JSON, which a command writes and a person may edit."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

VERSION = 1
MAX_WEIGHT = 1e12  # a huge one would overflow the sum


class WeightsFile(NamedTuple):
    """One kind of such file."""

    format: str
    features: Sequence[str]
    writer: str  # the command

    def text(self, weights: Sequence[float]) -> str:
        named = dict(zip(self.features, weights, strict=True))
        return json.dumps({"format": self.format, "version": VERSION, "weights": named}, indent=2) + "\n"

    def load(self, path: Path) -> list[float]:
        """Give the weights in the order of the features."""
        record = _read_object(path)
        version, weights = record.get("version"), record.get("weights")
        if record.get("format") == self.format and isinstance(version, int):
            if version > VERSION:
                raise ValueError(f"{path}: a newer release wrote these weights. Upgrade wumpus-kb.")
            if isinstance(weights, dict):
                return self._checked(weights, path)
        raise ValueError(
            f"{path}: this is not a file of weights that `{self.writer}` wrote. Name one that is."
        )

    def _checked(self, weights: Mapping[str, object], path: Path) -> list[float]:
        if unknown := [name for name in weights if name not in self.features]:
            raise ValueError(f"{path}: there is no feature {unknown[0]!r}. Use {', '.join(self.features)}.")
        numbers = []
        for name in self.features:
            weight = weights.get(name)
            if not (isinstance(weight, (int, float)) and abs(weight) <= MAX_WEIGHT):
                raise ValueError(f"{path}: {name} needs a number from {-MAX_WEIGHT:g} to {MAX_WEIGHT:g}.")
            numbers.append(float(weight))
        return numbers


def _read_object(path: Path) -> Mapping[str, object]:
    """Give an empty one if the file holds something else."""
    try:
        record = json.loads(path.read_bytes())
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}.") from error
    except json.JSONDecodeError as error:
        place = f"{path}:{error.lineno}:{error.colno}"
        raise ValueError(f"{place}: this is not a whole file of weights: its JSON breaks here.") from None
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}
