"""The command `site`: static files that run the pages in a visitor's browser, on Pyodide."""
