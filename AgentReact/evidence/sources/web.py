"""The web results that were kept, each with its address and the day it was read."""

from dataclasses import dataclass, replace

from AgentReact.evidence.sources.source import Role, Source
from RAG.notes import Notes
from RAG.sources.bibliography import Reference
from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace


@dataclass(frozen=True)
class WebPage:
    """A web search result, as `web.json` stores it."""

    number: int
    title: str
    url: str
    text: str
    read_on: str
    call: str  # the search that found it, so that it is not sent twice

    @property
    def source(self) -> Source:
        described = dict.fromkeys(("fr", "en"), f"{self.title}, {self.url}")
        reference = Reference(self.title, self.url, self.read_on, is_a_page=True)
        return Source(f"web:{self.number}", Role.WEB, f"{self.title}\n{self.text}", described, reference=reference)


def read_pages(workspace: Workspace) -> list[WebPage]:
    return read_json(workspace.data / "web.json", list[WebPage])


def write_pages(workspace: Workspace, pages: list[WebPage]) -> None:
    write_json(workspace.data / "web.json", pages)


def sources(workspace: Workspace, notes: Notes) -> list[Source]:
    # A title is shown in the bibliography too.
    return [replace(page, title=notes.mask(page.title)).source for page in read_pages(workspace)]
