"""A mean with its confidence interval, as words, as cells of a table and as JSON data."""

from planners.harness.statistics import Estimate


def verdict(difference: Estimate) -> str:
    if not difference.excludes_zero:
        return "unclear"
    return "better" if difference.mean > 0 else "worse"


def estimate_cells(score: Estimate, sign: str = "") -> tuple[str, str]:
    interval = " to ".join(f"{end:{sign}z,.1f}" for end in score.interval) if score.interval else "-"
    return f"{score.mean:{sign}z,.1f}", interval


def estimate_data(score: Estimate) -> dict[str, object]:
    return {"mean": score.mean, "interval": score.interval}
