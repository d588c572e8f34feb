"""Run the `wumpus` program from a checkout: python cli.py file original.txt"""

import sys

from wumpus_ui.main import main

if __name__ == "__main__":
    sys.exit(main())
