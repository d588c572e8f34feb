"""Facts and Horn rules, and backward chaining over them with tabling."""
