"""First-order logic (Russell and Norvig, chapters 8 and 9). The propositional side never imports this."""
