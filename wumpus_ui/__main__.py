"""Run the `wumpus` program where its script is not on the PATH: python -m wumpus_ui"""

import sys

from wumpus_ui.main import main

if __name__ == "__main__":
    sys.argv[0] = "python -m wumpus_ui"  # as help and advice should show it
    sys.exit(main())
