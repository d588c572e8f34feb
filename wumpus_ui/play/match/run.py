"""A match as its views see it: a list of steps that grows as agents and people move."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from planners.game import CHANCE
from planners.harness.recording import Envelope, reporting_damage, seal, typed
from planners.match import UNFINISHED
from planners.transcript import FINISHED, QUIT, outcome_of, reenact, transcribe
from wumpus_ui.play.agents import BY_HAND, seed_agents
from wumpus_ui.play.match.description import AnyMatch, Description, Step
from wumpus_ui.play.match.players import Hand, factory


class Setting(NamedTuple):
    """How a game came about, apart from its description."""

    specs: tuple[str, ...]  # by seat
    seed: int


class Run:
    def __init__(
        self, description: Description, setting: Setting, match: AnyMatch, *, live: bool = False
    ) -> None:
        self.live = live  # whether the match has its agents, and is not one that was reenacted
        self.description, self.setting, self.match, self.game = description, setting, match, match.game
        agents = {} if match.over else {player: match.agent_of(player) for player in range(self.game.players)}
        self.hands = {n: hand for n, hand in agents.items() if isinstance(hand, Hand) and hand.steers(n)}
        self._peoples_seats = set(map(description.seat_of, self.hands))
        has_secrets = description.fog and 0 < len(self._peoples_seats) < len(description.seats)
        self.viewer = min(self.hands) if has_secrets else None

        history = match.history
        self._taken = next((i for i, move in enumerate(history) if CHANCE not in move.movers), len(history))
        self.steps = [Step((), (), history[self._taken - 1].state if self._taken else self.game.start())]
        self._catch_up()

    @classmethod
    def start(cls, description: Description, setting: Setting) -> Self:
        agents = [factory(description, spec) for spec in setting.specs]
        seed_agents(setting.seed)
        return cls(description, setting, description.start(agents, setting.seed), live=True)

    @classmethod
    def read(cls, kind: type[Description], envelope: Envelope) -> Self:
        record = envelope.record
        with reporting_damage(envelope.path):
            description, seed = kind.from_data(typed(record["options"], dict)), typed(record["seed"], int)
            specs = tuple(typed(spec, str) for spec in typed(record["agents"], list))
            if len(specs) != len(description.seats):
                raise ValueError(f"it names {len(specs)} agents for {len(description.seats)} seats")
            return cls(description, Setting(specs, seed), reenact(description.game, seed, record))

    def recording(self) -> str:
        specs, seed = self.setting
        head = {"agents": specs, "seed": seed, "options": self.description.to_data()}
        return seal(self.description.name, head | transcribe(self.match))

    # Going on

    @property
    def awaited(self) -> list[int]:
        """The people who must choose before the game can go on."""
        movers = () if self.match.over else self.game.movers(self.match.state)
        return [player for player in movers if player in self.hands]

    def choices(self, player: int) -> dict[str, object]:
        """Give a mover's legal actions by their names."""
        return {self.description.name_action(a): a for a in self.game.actions(self.match.state, player)}

    def step(self) -> bool:
        """Play on to the next frame, unless the game is over or a person is awaited. Say whether it moved."""
        return self.live and not self.awaited and self._play()

    def step_by_hand(self, names: Sequence[str]) -> bool:
        """Play an action for each person awaited. An illegal one is no move, or in real time an idle one."""
        for player, name in zip(self.awaited, names, strict=True):
            if name not in (choices := self.choices(player)) and not self.description.tick:
                return False
            hand = self.hands[player]
            hand.action, hand.reason = choices.get(name, self.game.idle), BY_HAND
        return self._play()

    def finish(self) -> Self:
        """Play on until the game is over or a person is awaited."""
        while self.step():
            pass
        return self

    def follow(self) -> Iterator[int]:
        """Yield the number of each step after the start, playing the game as far as needed."""
        number = 1
        while number < len(self.steps) or self.step():
            yield number
            number += 1

    def _play(self) -> bool:
        before = len(self.steps)
        while len(self.steps) == before and self.match.advance():
            self._catch_up()
        return len(self.steps) > before

    def _catch_up(self) -> None:
        history = self.match.history
        for end in range(self._taken + 1, len(history) + 1):
            if self.description.ends_step(state := history[end - 1].state):
                moves = slice(self._taken, end)
                self.steps.append(Step(history[moves], self.match.views[moves], state))
                self._taken = end

    # What there is to see

    def seen(self, number: int, viewer: int | None) -> Step:
        """Give a step as the viewer, and any other person at the screen, may see it; or else in full."""
        step = self.steps[number]
        if viewer is None:
            return step
        view = self.description.view(step.state, list(self.hands))
        return step._replace(state=view, secret=not self._people_are_out(number))

    def _people_are_out(self, number: int) -> bool:
        return all(self.description.is_out(self.steps[number].state, person) for person in self.hands)

    def caption(self, number: int, viewer: int | None) -> tuple[str, str]:
        """Say what was done in a step's first move, and why."""
        words, (movers, actions, reasons, _) = self.description, self.steps[number].moves[0]
        tells_all = viewer is None or self._people_are_out(number)
        deeds, motives = [], []
        for player, action, reason in zip(movers, actions, reasons, strict=True):
            name = words.name_player(player)
            if tells_all or words.seat_of(player) in self._peoples_seats:
                deeds.append(f"{name} {words.tell(self.steps[number - 1].state, action)}".strip())
                if reason:
                    motives.append(f"{name}: {reason}" if len(movers) > 1 else reason)
            elif len(movers) == 1:
                deeds.append(f"{name} moved")
        return ", ".join(deeds) or "The others moved", " ".join(motives)

    def ending(self) -> tuple[str, str]:
        """Give a word for the outcome, and a phrase."""
        if (outcome := outcome_of(self.match)) == FINISHED:
            return self.description.ending(self.match)
        return outcome, self.match.cause or "stopped before the end"

    def winners(self) -> Sequence[int]:
        return () if outcome_of(self.match) in (QUIT, UNFINISHED) else self.description.winners(self.match)
