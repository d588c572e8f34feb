"""Sentences in files."""

import os

File = str | os.PathLike[str]
