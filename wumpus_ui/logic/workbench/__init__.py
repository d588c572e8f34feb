"""The logic workbench: a page that shows what the `logic` commands answer."""
