"""The program's side of a live page. It needs no server: whatever carries the page's calls can use it."""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import Generic, TypeVar

from planners.harness.recording import Json
from wumpus_ui.play.playthrough import Playthrough
from wumpus_ui.web.api import BadRequest, Calls, argument
from wumpus_ui.web.page import render_page

MAX_STEPS = 200  # in one request
STEP_SECONDS = 0.3  # after which a request returns with the steps that it has
STALE = "That move was not played: the game had gone on in another tab. This tab has caught up."

P = TypeVar("P", bound=Playthrough)


class Document:
    """A game as the page reads it. Each frame is made once, however often it is asked for."""

    def __init__(self, game: Playthrough, *, live: bool = False) -> None:
        self.game, self.frame_of = game, game.framer(live=live)
        self._frames: list[Json] = []

    def catch_up(self) -> Iterator[int]:
        """Make the frames that are missing, and yield the number of each."""
        for number in range(len(self._frames), self.game.length + 1):
            self._frames.append(self.frame_of(number))
            yield number

    def frames(self, first: int = 0) -> list[Json]:
        list(self.catch_up())
        return self._frames[first:]

    def whole(self, live: Json | None = None, earlier: Sequence["Document"] = ()) -> Json:
        """Of each `earlier` try, give only the keys in which it differs."""
        whole = self.game.heading(live) | {"frames": self.frames(), "result": self.game.result()}
        if earlier:
            others = (each.whole(live) for each in earlier)
            whole["earlier"] = [
                {key: value for key, value in other.items() if key == "result" or value != whole.get(key)}
                for other in others
            ]
        return whole


class Session(Generic[P]):
    """A request gives its game's `id`, and in `have` how many frames the page holds. The reply adds more."""

    links: Sequence[Json] = ()  # to other pages: each has a title and an href

    def __init__(self, game: P) -> None:
        self.save: Callable[[P], None] = lambda game: None  # is given each game that ends or is replaced
        self.game, self.page, self.game_id = game, Document(game, live=True), 1
        self.earlier: list[Document] = []  # the tries before that of `page`

    def begin(self, game: P) -> None:
        self.save(self.game)
        self.game = game
        self.earlier.clear()
        self.turn_page()

    def turn_page(self) -> None:
        """Show the try that the game has come to."""
        tries = self.game.earlier_tries()[len(self.earlier) :]
        self.earlier += [Document(each, live=True) for each in tries]
        self.page = Document(self.game, live=True)
        self.game_id += 1

    def calls(self) -> Calls:
        if not self.game.live:  # the page gets the whole game at once, and has nothing to ask
            return {}
        return {"advance": self.advance} | ({"act": self.act} if self.game.by_hand else {})

    def html(self) -> str:
        return render_page(self.document(), self.game.board)

    def document(self) -> Json:
        if not self.game.live:
            return self.page.whole()
        if self.game.by_hand:
            self.game.finish()  # the agents move up to the person's turn
        live = {"id": self.game_id, "human": self.game.by_hand, "length": self.game.final_length}
        return self.page.whole(live, self.earlier) | self._news(0)

    def advance(self, request: Json) -> Json:
        have, count = self._frames_held(request), min(argument(request, "count", int), MAX_STEPS)
        deadline = monotonic() + STEP_SECONDS
        while self.game.length + 1 < have + count and self.game.step():  # another tab may have played some
            self.page.frames(self.game.length)  # making a frame may take longer than its step
            if monotonic() > deadline:
                break
        return self._news(have)

    def act(self, request: Json) -> Json:
        """Play a person's move and the agents' replies. With `alone`, the replies are left to `advance`."""
        have, names = self._frames_held(request), argument(request, "actions", list)
        if not self.game.by_hand:
            raise BadRequest("this game is not played by hand")
        if 0 < have <= self.game.length:  # the move was chosen in a position that has passed
            self.game.finish()
            return self._news(have) | {"refused": STALE}
        self.game.act(names)
        if request.get("alone") is not True:
            self.game.finish()
        return self._news(have)

    def check_game(self, request: Json) -> None:
        if "id" in request and argument(request, "id", int) != self.game_id:
            raise ValueError("a new game was begun in another tab. Reload this page.")

    def _frames_held(self, request: Json) -> int:
        self.check_game(request)
        if not 0 <= (have := argument(request, "have", int)) <= self.game.length + 1:
            raise BadRequest("there are not so many frames")
        return have

    def _news(self, have: int) -> Json:
        if self.game.complete:
            self.save(self.game)
        result = self.game.result() if self.game.over else None
        return {"frames": self.page.frames(have), "result": result, **self.game.prompt()}
