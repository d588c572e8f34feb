"""The file in which `capture train` keeps a defender's weights."""

import json
from math import isfinite
from pathlib import Path

from planners.pacman.capture.lookout import Features

DEFENDER_FORMAT, DEFENDER_VERSION = "wumpus-kb capture defender", 1


def defender_json(weights: Features) -> str:
    record = {"format": DEFENDER_FORMAT, "version": DEFENDER_VERSION, "weights": weights._asdict()}
    return json.dumps(record, indent=2) + "\n"


def load_defender(path: Path) -> Features:
    """Read what `defender_json` wrote."""
    try:
        record = json.loads(path.read_bytes())
        if record["format"] != DEFENDER_FORMAT:
            raise KeyError("format")
        newer = record["version"] > DEFENDER_VERSION
        weights = [] if newer else [float(record["weights"][name]) for name in Features._fields]
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}.") from error
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        place = f"{path}:{error.lineno}" if isinstance(error, json.JSONDecodeError) else path
        raise ValueError(
            f"{place}: this is not a whole file of a defender's weights. Name one that `capture train` wrote."
        ) from None
    if newer:
        raise ValueError(f"{path}: a newer release wrote these weights. Upgrade wumpus-kb.")
    if not all(map(isfinite, weights)):
        raise ValueError(f"{path}: every weight must be a finite number.")
    return Features(*weights)
