"""What to do about a warning or an error of the library: on the command line, and on a live page."""

from wumpus.cave import Cave, DeadlyStart, GuessedStart, LeftOut, MapError, Note

START_FLAG = "Choose another start with --start X,Y."
WITH_FLAGS: dict[type[Note], str] = {
    GuessedStart: "{cause}. Choose another with --start X,Y.",
    LeftOut: "{cause}; --rules hcmus-2024 has it.",
}
ON_A_PAGE: dict[type[Note], str] = {  # a visitor may never have seen the command line
    GuessedStart: "{cause}. Choose another with an A in the map, or in the editor.",
    LeftOut: "{cause}; the hcmus-2024 rules have it.",
}


def advised(warning: str, wording: dict[type[Note], str] = WITH_FLAGS) -> str:
    """Add its remedy to a warning that has one."""
    return wording[type(warning)].format(cause=warning.cause) if isinstance(warning, Note) else warning


def check_start(cave: Cave, remedy: str = START_FLAG, name: str = "") -> None:
    """Refuse a deadly start. `name` tells the cave from others."""
    try:
        cave.check_start()
    except DeadlyStart as error:
        place = f"{name}: " if name else ""
        raise MapError(f"{place}{error.cause}. {remedy}") from None
