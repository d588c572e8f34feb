"""The hybrid agent of Russell and Norvig, section 7.7: its `physics`, its `routes` and the `agent` itself."""
