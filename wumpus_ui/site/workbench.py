"""The workbench on a site. The work is in the page's address, so there is nothing to bookmark."""

from typing import Self

from wumpus_ui.logic.workbench.session import WorkbenchSession


class SiteSession(WorkbenchSession):
    @classmethod
    def resume(cls, bookmark: None) -> Self:
        return cls()

    def bookmark(self) -> None:
        return None
