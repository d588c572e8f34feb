"""The browser page: one shell for every game, served live or saved as a file."""
