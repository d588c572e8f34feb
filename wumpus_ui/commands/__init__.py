"""One module for each family of commands, imported only when one of them runs."""
