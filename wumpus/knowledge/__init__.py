"""What an agent knows. Read `atoms`, then `axioms`, then `tracker`."""
