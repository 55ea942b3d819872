"""The web results that were kept, each with its address and the day it was read."""

from dataclasses import asdict, dataclass

from RAG.workspace.files import read_json, write_json
from RAG.workspace.paths import Workspace


@dataclass(frozen=True)
class WebSource:
    number: int
    title: str
    url: str
    text: str
    read_on: str
    call: str  # the search that found it, so that it is not sent twice

    @property
    def key(self) -> str:
        return f"web:{self.number}"


def read_web_sources(workspace: Workspace) -> list[WebSource]:
    return [WebSource(**source) for source in read_json(workspace.data / "web.json", [])]


def write_web_sources(workspace: Workspace, sources: list[WebSource]) -> None:
    write_json(workspace.data / "web.json", [asdict(source) for source in sources])
