"""What a file says, on its way to becoming a cave: here the start is settled and the warnings are written."""

from collections import Counter
from collections.abc import Collection, Iterator

from wumpus.cave import Cave, GuessedStart, MapError
from wumpus.formats.lines import Line
from wumpus.formats.symbols import THINGS, Symbol
from wumpus.rooms import Room, label, some_rooms


class Draft:
    """The symbols of a file by room, repeats and all."""

    def __init__(self, width: int, height: int, usual_start: Room | None = None) -> None:
        self.width, self.height = width, height
        self.usual_start = usual_start  # if the format fixes one
        self.rooms: dict[Symbol, list[Room]] = {symbol: [] for symbol in Symbol}
        self.notes: list[str] = []
        self.written_pg: list[Room] = []

    def place(self, symbol: Symbol, room: Room, line: Line) -> None:
        rooms = self.rooms[symbol]
        if symbol is Symbol.AGENT and rooms and rooms[0] != room:
            raise line.error(f"there are two agents, in {label(rooms[0])} and {label(room)}. Remove one.")
        rooms.append(room)

    def holds(self, position: list[int], origin: int) -> bool:
        x, y = position
        return 0 <= x - origin < self.width and 0 <= y - origin < self.height

    def place_at(self, symbol: Symbol, position: list[int], line: Line, origin: int) -> None:
        """Place a thing by its coordinates in a format that counts from `origin`."""
        x, y = (coordinate - origin + 1 for coordinate in position)
        if not self.holds(position, origin):
            name = "Wumpus" if symbol is Symbol.WUMPUS else symbol.name.lower()
            raise line.error(
                f"the {name} at {position[0]} {position[1]} lies outside the cave. "
                f"This format counts from {origin}: keep x from {origin} to {self.width - 1 + origin} "
                f"and y from {origin} to {self.height - 1 + origin}."
            )
        self.place(symbol, (x, y), line)

    def finish(self, file: str, start: Room | None) -> Cave:
        """Make the cave. A `start` overrides the file's."""
        hazards = {*self.rooms[Symbol.PIT], *self.rooms[Symbol.WUMPUS]}
        notes = [f"{file}: {note}" for note in self.notes]
        start = start or next(iter(self.rooms[Symbol.AGENT]), self.usual_start)
        if start is None:
            start, cause = self._guess_start(hazards)
            notes.append(GuessedStart(f"{file}: {cause}, so the start is {label(start)}"))
        notes += [f"{file}: {note}" for note in self._wrong_marks(hazards)]
        counts = {thing.kind: Counter(self.rooms[symbol]) for symbol, thing in THINGS.items()}
        try:
            return Cave.of(self.width, self.height, start, counts, notes, self.written_pg)
        except MapError as error:  # a start outside the cave, or too high a stack
            raise MapError(f"{file}: {error}") from None

    def _guess_start(self, hazards: set[Room]) -> tuple[Room, str]:
        """Choose a start, and give the reason."""
        start, top_left, cause = (1, 1), (1, self.height), "there is no agent (A)"
        if start in hazards and top_left not in hazards:
            start, cause = top_left, f"{cause} and (1,1) is deadly"
        return start, cause

    def _wrong_marks(self, hazards: set[Room]) -> Iterator[str]:
        """Warn where B and S disagree with the hazards. Many files have none, or none on the hazards."""
        if not (self.rooms[Symbol.BREEZE] or self.rooms[Symbol.STENCH]):
            return
        missing: set[Room] = set()
        causeless: set[Room] = set()
        for mark, cause in (Symbol.BREEZE, Symbol.PIT), (Symbol.STENCH, Symbol.WUMPUS):
            marked, due = set(self.rooms[mark]), beside(self.rooms[cause], self.width, self.height)
            missing |= due - marked - hazards
            causeless |= (marked - due).difference(self.rooms[cause])
        if missing:
            yield f"a B or S is missing in {some_rooms(missing)}, beside a hazard, and was added."
        if causeless:
            yield f"a B or S has no hazard beside it in {some_rooms(causeless)}, and was ignored."


def beside(rooms: Collection[Room], width: int, height: int) -> set[Room]:
    """Find every room that shares a wall with one of these."""
    near = {(x + dx, y) for x, y in rooms for dx in (-1, 1) if 0 < x + dx <= width}
    near.update((x, y + dy) for x, y in rooms for dy in (-1, 1) if 0 < y + dy <= height)
    return near
