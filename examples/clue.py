"""Clue: work out what is in the envelope, from your own hand and what the others show or cannot show."""

from collections.abc import Iterator

from kb import KB, Formula, at_least, exactly

SUSPECTS = ["Green", "Mustard", "Peacock", "Plum", "Scarlet", "White"]
WEAPONS = ["Candlestick", "Knife", "Pipe", "Revolver", "Rope", "Wrench"]
ROOMS = ["Ballroom", "Billiards", "Conservatory", "Dining", "Hall", "Kitchen", "Library", "Lounge", "Study"]
CARDS = SUSPECTS + WEAPONS + ROOMS
PLAYERS = ["Me", "Ann", "Bob"]


def has(place: str, *cards: str) -> list[str]:
    return [f"{place}({card})" for card in cards]


def lacks(place: str, *cards: str) -> list[str]:
    return [f"~{atom}" for atom in has(place, *cards)]


def rules() -> Iterator[Formula]:
    for card in CARDS:
        yield exactly(1, *(has(place, card) for place in [*PLAYERS, "Envelope"]))
    for kind in SUSPECTS, WEAPONS, ROOMS:
        yield exactly(1, has("Envelope", *kind))
    for player in PLAYERS:
        yield exactly(6, has(player, *CARDS))


EVENTS: dict[str, list[str] | list[Formula]] = {
    "I look at my hand": has("Me", "Green", "White", "Knife", "Rope", "Hall", "Study"),
    "Ann shows me Plum": has("Ann", "Plum"),
    "Bob cannot answer Ann's Scarlet, Pipe, Kitchen": lacks("Bob", "Scarlet", "Pipe", "Kitchen"),
    "Ann cannot answer my Scarlet, Wrench, Hall": lacks("Ann", "Scarlet", "Wrench", "Hall"),
    "Bob answers Ann's Plum, Rope, Lounge": [at_least(1, has("Bob", "Plum", "Rope", "Lounge"))],
    "Ann cannot answer my Green, Pipe, Library": lacks("Ann", "Green", "Pipe", "Library"),
    "Bob cannot answer it either": lacks("Bob", "Green", "Pipe", "Library"),
}

if __name__ == "__main__":
    kb = KB(*rules())
    for event, sentences in EVENTS.items():
        kb.tell(*sentences)
        known = [card for card in CARDS if kb.ask(f"Envelope({card})")]
        print(f"{event}. In the envelope: {', '.join(known) or 'nothing certain'}")
