"""Any `planners.Game` as a playthrough, and its command `play`. A game joins in with a `Description`."""
