"""One rule of the school's."""

from dataclasses import dataclass
from typing import Any

# The table of stage.toml that holds each setting.
TABLE_OF = {"pages": "rapport", "plan_impose": "rapport", "redaction": "rapport", "minutes": "soutenance"}
TABLE_OF |= dict.fromkeys(("police", "taille", "interligne", "marges"), "export")
NAMES = {
    "pages": "Longueur visée : {} pages",
    "plan_impose": "Plan : {}",
    "police": "Police : {}",
    "taille": "Taille : {} points",
    "interligne": "Interligne : {}",
    "marges": "Marges : {} cm",
    "minutes": "Exposé : {} minutes",
}
WHO_WRITES = {
    "etudiant": "IA : c'est vous qui écrivez ; un modèle ne fait que questionner, planifier et relire",
    "modele": "IA : un modèle peut rédiger, et la note sur la rédaction le déclare",
}
INSIDE_A_BOUND = 0.1  # "30 pages at most" aims at 27


@dataclass(frozen=True)
class SchoolRule:
    """A setting that the school's guidelines ask for, with the sentence that states it."""

    key: str  # in stage.toml
    value: Any
    sentence: str
    source: str = ""
    bounds: tuple[int, int] = (0, 0)  # of the pages; 0 for an open end
    clues: int = 0  # how many signs there are that the sentence is about the whole report, or the talk alone

    @property
    def table(self) -> str:
        return TABLE_OF[self.key]

    @property
    def label(self) -> str:
        """Spell the rule as the student is shown it. Their decision is stored under this very text."""
        if self.key == "redaction":
            return WHO_WRITES.get(self.value, WHO_WRITES["etudiant"])
        values = self.value if isinstance(self.value, list) else [self.value]
        spelled = (value if isinstance(value, str) else f"{value:g}".replace(".", ",") for value in values)
        return NAMES[self.key].format(" ; ".join(spelled))


def length_rule(least: int, most: int, sentence: str, clues: int = 0) -> SchoolRule:
    """Make the rule on the pages. The aim is halfway between two bounds, or a little inside the only one."""
    if least and most:
        aim = (least + most) // 2
    elif least:
        aim = round((1 + INSIDE_A_BOUND) * least)
    else:
        aim = round((1 - INSIDE_A_BOUND) * most)
    return SchoolRule("pages", aim, sentence, bounds=(least, most), clues=clues)
