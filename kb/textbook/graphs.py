"""DPLL's search tree, and the AND-OR graph of Horn clauses (figure 7.16), written for Graphviz."""

from collections.abc import Iterable, Sequence

from kb.output.notation import dot_label
from kb.textbook.horn import Rule

GOOD, BAD = 'style=filled, fillcolor="#d5efd5"', 'style=filled, fillcolor="#f8dcdc"'


def search_tree(steps: Iterable[tuple[str, int, str]], satisfiable: bool) -> str:
    """Draw steps, each a kind, a depth and its words. An edge is a branch, and a node is what that forces."""
    nodes: list[list[str]] = [[]]
    path, edges, looks = [0], [], {}
    for kind, depth, words in steps:
        if kind in ("decision", "backtrack"):
            path[depth + 1 :] = [len(nodes)]
            nodes.append([])
            edges.append(f"  {path[-2]} -> {path[-1]} [{dot_label(' ' + words.partition(': ')[2])}];")
        else:
            nodes[-1].append(words)
        if kind == "conflict":
            looks[path[-1]] = BAD
    if satisfiable:
        nodes[-1].append("every clause is true")
        looks[path[-1]] = GOOD
    lines = [
        f"  {n} [{dot_label(*node)}, {looks.get(n, 'style=solid')}];" if node else f"  {n} [shape=point];"
        for n, node in enumerate(nodes)
    ]
    return "\n".join(["digraph dpll {", "  ordering=out; node [shape=box];", *lines, *edges, "}"])


def and_or_graph(rules: Sequence[Rule], fired: Sequence[Rule], goals: Sequence[str]) -> str:
    """Draw a node for each atom, and one that joins the premises of each rule that has several.

    Facts are boxes, goals have a double border, proved atoms are filled, and unused rules are dashed.
    """
    atoms = dict.fromkeys([*(atom for rule in rules for atom in (*rule.premises, rule.conclusion)), *goals])
    node = {atom: f"a{n}" for n, atom in enumerate(atoms)}
    facts = {rule.conclusion for rule in rules if not rule.premises}
    used, proved = set(fired), {rule.conclusion for rule in fired}
    lines = ["digraph chaining {", "  rankdir=BT;"]
    for atom in atoms:
        looks = {"shape=box": atom in facts, "peripheries=2": atom in goals, GOOD: atom in proved}
        look = [attribute for attribute, applies in looks.items() if applies]
        lines.append(f"  {node[atom]} [{', '.join([dot_label(atom), *look])}];")
    for n, rule in enumerate(rules):
        style, tails = f"style={'bold' if rule in used else 'dashed'}", [node[p] for p in rule.premises]
        if len(tails) > 1:
            lines.append(f'  r{n} [label="&", shape=circle, width=0.3, fixedsize=true, {style}];')
            lines += [f"  {tail} -> r{n} [arrowhead=none, {style}];" for tail in tails]
            tails = [f"r{n}"]
        lines += [f"  {tail} -> {node[rule.conclusion]} [{style}];" for tail in tails]
    return "\n".join([*lines, "}"])
