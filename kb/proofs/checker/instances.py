"""The rules for proofs about a finite world. Their lines are first-order clauses with no variables."""

from collections.abc import Collection, Sequence
from functools import partial

from kb.formula import Atom, Formula, Iff, Not
from kb.proofs.checker.circuit import Node
from kb.proofs.checker.finite_world import FiniteWorld
from kb.proofs.checker.propositional import is_clause_of
from kb.proofs.checker.rule import Context, Rule, table
from kb.proofs.line import Line
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Predication, Ranging, symbols
from kb.syntax.first_order.sorts import Value, value_of
from kb.syntax.first_order.terms import Compound, Literal, Variable, is_variable, variables, written

NOT_GROUND = "it is not a clause without variables"


def instance_rules(declared: Declarations) -> dict[str, Rule]:
    return table(
        Rule("instance", "from {source}", partial(_instance, declared), cites=0),
        Rule("one value", "each cell has one value", partial(_one_value, declared), cites=0),
        Rule("defined", "from {source}", _defined, cites=0),
        Rule("resolve", "resolve {0}, {1}", _resolve, cites=2),
    )


def pivot_of(
    clause: Collection[Literal], left: Collection[Literal], right: Collection[Literal]
) -> Compound | None:
    """Give the atom on which two clauses resolve to this one, if they do."""
    for positive, atom in left:
        other = not positive, atom
        if other in right and {*clause} == ({*left} - {(positive, atom)}) | ({*right} - {other}):
            return atom
    return None


def _resolve(line: Line, cited: Sequence[Line], _: Context) -> str | None:
    if isinstance(line.content, Formula) or not pivot_of(line.content, cited[0].clause, cited[1].clause):
        return "it is not a resolvent of the lines that it cites"
    return None


def _instance(declared: Declarations, line: Line, _: Sequence[Line], context: Context) -> str | None:
    """With the values of the unifier for its outer variables, the source is false if the clause is."""
    if (body := line.source) is None or (body not in context.sentences and body != Not(context.query)):
        return "its source is neither a told sentence nor the negated query"
    if not _is_ground(line):
        return NOT_GROUND
    world, ranges = _world(declared, context), dict[str, str | None]()
    while isinstance(body, Ranging) and body.kind == "forall":
        ranges |= zip(body.variables, body.sorts, strict=True)
        body = body.body
    scope: dict[Variable, Value] = {}
    for name, term in line.unifier.items():
        if name not in ranges or is_variable(term) or len(term) > 1:
            return f"{name}/{written(term)} does not give a value to an outer variable of {line.source}"
        scope[name] = value_of(term[0])
        if scope[name] not in world.sorts.sets[ranges.pop(str(name))]:
            return f"{written(term)} is not in the sort of {name}"
    if (key := (line.source, *scope.items())) not in context.work:
        context.work[key] = world.circuit.all_of(
            world.node(body, each) for each in world.scopes(ranges, scope)
        )
    counterexample = world.circuit.all_of([context.work[key], *_denied(line, world, context)])
    if any(atom[0] in _meanings(context) for _, atom in line.clause):
        counterexample = world.circuit.merged(counterexample, world.deadline)
    if world.circuit.refutes(counterexample, world.deadline):
        return None
    return f"it does not follow from this instance of {line.source}"


def _one_value(declared: Declarations, line: Line, _: Sequence[Line], context: Context) -> str | None:
    if not _is_ground(line):
        return NOT_GROUND
    world = _world(declared, context)
    if world.circuit.refutes(world.circuit.all_of(_denied(line, world, context)), world.deadline):
        return None
    return "it can be false though each cell has one value"


def _defined(line: Line, _: Sequence[Line], context: Context) -> str | None:
    """The clause comes from the definition of a new name. That is a matter of propositional logic."""
    meanings = _meanings(context)
    source = line.source
    name = source.operands[0] if isinstance(source, Iff) else None
    if not isinstance(name, Atom) or name.name not in meanings or source not in context.sources:
        return "its source is not the definition of a new name"
    if not _is_ground(line):
        return NOT_GROUND

    def label(atom: Compound) -> str:
        return str(atom[0]) if len(atom) == 1 and atom[0] in meanings else repr(atom)

    def relabelled(part: Formula, operands: list[Formula]) -> Formula:
        return Atom.unchecked(label(part.atom)) if isinstance(part, Predication) else part.rebuilt(operands)

    if _defined not in context.work:
        context.work[_defined] = {each: meaning.fold(relabelled) for each, meaning in meanings.items()}
    plain = context.work[_defined]
    clause = [label(atom) if positive else f"~{label(atom)}" for positive, atom in line.clause]
    return (
        None
        if is_clause_of(clause, Iff(name, plain[name.name]), plain)
        else f"it is not a clause of {source}"
    )


def _meanings(context: Context) -> dict[str, Formula]:
    """Give the definitions whose names are no predicates of the sentences, nor of any definition."""
    if _meanings not in context.work:
        taken = symbols([*context.sources]) if context.meanings else ()
        context.work[_meanings] = {k: v for k, v in (context.meanings or {}).items() if k not in taken}
    found: dict[str, Formula] = context.work[_meanings]
    return found


def _denied(line: Line, world: FiniteWorld, context: Context) -> list[Node]:
    """Give the negations of a clause's literals. A defined name stands for its meaning."""
    meanings, nodes = _meanings(context), []
    for positive, atom in line.clause:
        node = world.node(
            meanings[atom[0]] if atom[0] in meanings and not atom[1:] else Predication(atom), {}
        )
        nodes.append(-node if positive else node)
    return nodes


def _world(declared: Declarations, context: Context) -> FiniteWorld:
    if FiniteWorld not in context.work:
        context.work[FiniteWorld] = FiniteWorld(context.sentences, declared, context.deadline)
    world: FiniteWorld = context.work[FiniteWorld]
    return world


def _is_ground(line: Line) -> bool:
    if isinstance(line.content, Formula) or any(isinstance(literal, str) for literal in line.content):
        return False
    return not variables(atom for _, atom in line.content)
