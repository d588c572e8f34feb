% Try: python cli.py logic find examples/family.pl "grandparent(ann, Who)"
parent(ann, bob).
parent(bob, cy).
parent(bob, di).

grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
