"""`stage.toml`: facts for the cover and the student's choices."""

import datetime
import difflib
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from RAG.language.text import fold
from RAG.workspace.errors import RapportError
from RAG.workspace.files import read_text, write_text

FACTS = ["titre", "etudiant", "ecole", "formation", "entreprise", "tuteur_entreprise", "tuteur_ecole", "debut", "fin"]
EXPORT_SWITCHES = [
    *("couverture", "remerciements", "sommaire", "titres_numerotes", "numeros_de_page", "introduction", "conclusion"),
    *("resume", "abstract", "glossaire", "gantt", "outils", "figures", "liste_des_figures", "annexes"),
    *("bibliographie", "declaration"),
]
SCHEMA: dict[str, dict[str, type]] = {
    "stage": {**dict.fromkeys(FACTS, str), "logos": list},
    "rapport": {"pages": int, "plan_impose": list, "ecartes": list},
    "confidentialite": {"termes": list, "autorises": list, "mention": str},
    "notes": {"ordre_des_dates": str, "annee": int, "ignorer": list, "semaines": dict},
    "export": {**dict.fromkeys(EXPORT_SWITCHES, bool), "modele": str},
}
EXPECTED = {
    str: "un texte entre guillemets",
    int: "un nombre entier",
    bool: "true ou false",
    list: 'une liste, comme ["a", "b"]',
    dict: "une table",
}


@dataclass(frozen=True)
class Stage:
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def get(self, table: str, key: str) -> Any:
        """The value, or the empty one of its type. Switches are on unless turned off."""
        kind = SCHEMA[table][key]
        return self.tables.get(table, {}).get(key, True if kind is bool else kind())

    def has(self, table: str, key: str) -> bool:
        return key in self.tables.get(table, {})

    @property
    def facts(self) -> dict[str, str]:
        return {key: value for key in FACTS if (value := self.get("stage", key))}


def _coerce(value: Any, kind: type, name: str) -> Any:
    if kind is str and isinstance(value, datetime.date | int) and not isinstance(value, bool):
        value = str(value)
    elif kind is int and isinstance(value, str) and (value.strip().isdecimal() or not value):
        value = int(value or 0)
    elif kind is list and isinstance(value, str | list):
        # Two terms taken for one would both go unmasked.
        items = re.split("[,;]" if "termes" in name else ";", value) if isinstance(value, str) else value
        value = [str(item).strip() for item in items if str(item).strip()]
    if type(value) is not kind:
        raise RapportError(f"Dans stage.toml, {name} doit être {EXPECTED[kind]} : corrigez cette ligne.")
    return value.strip() if isinstance(value, str) else value


def _unknown(name: str) -> str:
    known = [f"{table}.{key}" for table, keys in SCHEMA.items() for key in keys]
    close = [key for key in known if key.endswith(f".{name}")] or difflib.get_close_matches(name, known, 1)
    hint = " Vouliez-vous « {1} », sous [{0}] ?".format(*close[0].split(".")) if close else ""
    return f"stage.toml : « {name} » est inconnu et ne sert à rien.{hint}"


def _source(path: Path) -> str:
    """TOML takes neither accents in a bare key nor no-break spaces, and French hands type both: `école = …`."""
    text = re.sub(r"(?m)^```.*", "", read_text(path))  # pasted from the manual
    return re.sub(r"(?m)^[^\S\n]*+(?:\[[\w.]+\]|\w+[^\S\n]*=[^\S\n]*)", lambda key: fold(key[0]), text)


def read_stage(path: Path) -> Stage:
    try:
        raw = tomllib.loads(_source(path))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise RapportError(
            f"stage.toml est illisible ({f'ligne {line[1]}' if line else 'dernière ligne'}) : écrivez chaque clé "
            'une fois, sous la forme clé = "texte", avec des guillemets droits et des / dans les chemins.'
        ) from None
    stage = Stage()
    for table, values in raw.items():
        for key, value in values.items() if isinstance(values, dict) else [("", values)]:
            name = f"{table}.{key}".rstrip(".")
            if kind := SCHEMA.get(table, {}).get(key):
                stage.tables.setdefault(table, {})[key] = _coerce(value, kind, f"« {key} »")
            elif re.search("confiden|terme|masq", name) or (table in SCHEMA and not key):
                # Going on would send out what the student meant to hide.
                raise RapportError(f"{_unknown(name)} Corrigez-le : voir docs/notes.md.")
            else:
                stage.warnings.append(_unknown(name))
    return stage


def update_stage(path: Path, table: str, key: str, value: Any) -> None:
    """Set one value, keeping the student's comments and order."""
    import tomlkit

    document = tomlkit.parse(_source(path))
    document.setdefault(table, tomlkit.table())[key] = value
    write_text(path, tomlkit.dumps(document))
