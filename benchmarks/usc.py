"""Answer students' inputs for USC's CSCI 561, and compare with the outputs that come with them.

    python -m benchmarks.usc LIST.json CHECKOUTS

Each entry of the list has a `source`, as owner/name:path, and an `output`. CHECKOUTS has a folder owner/name
for each repository.
"""

import json
import sys
from pathlib import Path
from time import process_time

from kb import homework


def main(listing: Path, checkouts: Path) -> bool:
    entries, right, times = json.loads(listing.read_bytes()), 0, []
    for entry in entries:
        start = process_time()
        try:
            output = homework.solve(checkouts.joinpath(*entry["source"].split(":", 1))).lines
        except (ValueError, OSError) as error:
            output = [str(error)]
        times.append(process_time() - start)
        if output == entry["output"]:
            right += 1
        else:
            print(f"{entry['source']}: {output}, not {entry['output']}")
    print(
        f"{right} of {len(entries)} right, in {sum(times):.1f} s of CPU; the slowest took {max(times):.1f} s"
    )
    return right == len(entries)


if __name__ == "__main__":
    sys.exit(0 if main(*map(Path, sys.argv[1:])) else 1)
