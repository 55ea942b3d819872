"""One question for the student."""

from dataclasses import dataclass
from typing import Literal

MORE = "Pouvez-vous préciser, avec un exemple, un chiffre ou une raison ?"


@dataclass(frozen=True)
class InterviewQuestion:
    """A question about one section. Its state is `thin` while a short answer waits for its follow-up."""

    section: str
    text: str
    value: float  # from 0 to 10: what its answer would bring to the report
    follow_up: str = MORE  # asked once, after a thin answer
    topic: str = ""  # its heading in complements.md, for a question that every student gets
    state: Literal["open", "thin", "postponed", "asked"] = "open"

    @property
    def heading(self) -> str:
        return self.topic or self.text

    @property
    def wording(self) -> str:
        return self.follow_up if self.state == "thin" else self.text
