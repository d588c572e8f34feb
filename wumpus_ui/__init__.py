"""All that a person sees. The names in this package are not public API."""
