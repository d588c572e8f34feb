"""All that a person sees. Only `main.main` and the names in `notebook` are public API."""
