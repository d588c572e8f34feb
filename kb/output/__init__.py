"""The written forms of results: text, Markdown, LaTeX, HTML and Graphviz."""
