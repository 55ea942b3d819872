"""`stage.toml`: facts for the cover and the student's choices. The classes' fields are its keys."""

import datetime
import difflib
import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictBool, ValidationError, create_model

from RAG.language.text import fold
from RAG.workspace.editable import write_editable
from RAG.workspace.errors import RapportError
from RAG.workspace.files import digest, read_text
from RAG.workspace.paths import NOTES, Workspace


def _text(value: Any) -> Any:
    value = value.date() if isinstance(value, datetime.datetime) else value
    return str(value).strip() if type(value) in (str, int, datetime.date) else value


def _items(separators: str) -> BeforeValidator:
    def split(value: Any) -> Any:
        items = re.split(separators, value) if isinstance(value, str) else value
        return [text for item in items if (text := str(item).strip())] if isinstance(items, list) else value

    return BeforeValidator(split)


Text = Annotated[str, BeforeValidator(_text), Field(description="un texte entre guillemets")]
Count = Annotated[int, BeforeValidator(lambda value: value or 0), Field(description="un nombre entier")]
Switch = Annotated[StrictBool, Field(description="true ou false")]
A_LIST = Field(description='une liste, comme ["a", "b"]')
Items = Annotated[list[str], _items(";"), A_LIST]


def _measure(value: Any) -> Any:
    """Read `"2,5 cm"` too."""
    return re.sub(r"(?i) ?(?:cm|pts?|points?)$", "", value).replace(",", ".") or 0 if isinstance(value, str) else value


def _between(least: float, most: float) -> AfterValidator:
    def within(value: float) -> float:
        if value and not least <= value <= most:
            raise ValueError(value)
        return value

    return AfterValidator(within)


Measure = Annotated[float, BeforeValidator(_measure)]
Margin = Annotated[Measure, _between(0.5, 6)]


class StageTable(BaseModel, extra="allow", defer_build=True):
    def has(self, key: str) -> bool:
        return key in self.model_fields_set


class Facts(StageTable):
    titre: Text = ""
    etudiant: Text = ""
    ecole: Text = ""
    formation: Text = ""
    entreprise: Text = ""
    tuteur_entreprise: Text = ""
    tuteur_ecole: Text = ""
    debut: Text = ""
    fin: Text = ""
    logos: Items = []


class ReportChoices(StageTable):
    pages: Count = 0
    plan_impose: Items = []
    ecartes: Items = []
    problematique: Text = ""
    personne: Literal["", "je", "nous"] = Field(default="", description='"je" ou "nous"')
    genre: Annotated[Literal["", "feminin", "masculin", "neutre"], BeforeValidator(lambda value: fold(str(value)))] = (
        Field(default="", description='"féminin", "masculin" ou "neutre"')
    )
    preferences: Items = []


class Talk(StageTable):
    minutes: Count = 0
    modele: Text = ""


class SectionRules(StageTable):
    """What a school asks of one kind of section."""

    titre: Text = ""
    mots: Count = 0
    consigne: Text = ""
    questions: dict[str, str] = Field(default={}, description='une table, comme { Bilan = "Quel bilan tirez-vous ?" }')
    numerotee: Switch = True
    citations: Switch = True
    verification: Switch = True


class Confidentiality(StageTable):
    termes: Annotated[list[str], _items("[,;]"), A_LIST] = []  # Two terms taken for one would both go unmasked.
    autorises: Items = []
    personnes: Annotated[list[str], _items("[,;]"), A_LIST] = []
    mention: Text = ""


class NotesChoices(StageTable):
    ordre_des_dates: Literal["", "jour-mois", "mois-jour"] = Field(default="", description='"jour-mois" ou "mois-jour"')
    annee: Count = 0
    ignorer: Items = []
    depots: Items = []
    auteurs: Items = []
    semaines: dict[str, Any] = Field(default={}, description="une table")
    roles: dict[str, str] = Field(default={}, description='une table, comme "planning.md" = "journal"')


EXPORT_SWITCHES = [
    *("couverture", "remerciements", "sommaire", "titres_numerotes", "numeros_de_page", "introduction", "conclusion"),
    *("resume", "abstract", "glossaire", "gantt", "outils", "figures", "liste_des_figures", "annexes"),
    *("bibliographie", "declaration"),
]
Switches: Any = create_model("Switches", __base__=StageTable, **dict.fromkeys(EXPORT_SWITCHES, (Switch, True)))  # type: ignore[call-overload]


class ExportChoices(Switches):
    modele: Text = ""
    police: Text = ""
    taille: Annotated[Measure, _between(8, 16)] = Field(default=0, description="un nombre de points, de 8 à 16")
    interligne: Annotated[Measure, _between(1, 3)] = Field(default=0, description="un nombre de 1 à 3, comme 1.5")
    marges: Margin | tuple[Margin, Margin, Margin, Margin] = Field(
        default=0, description="en centimètres, de 0.5 à 6 : un nombre, ou [haut, droite, bas, gauche]"
    )
    sauts_de_page: Switch = True

    def shows(self, part: str) -> bool:
        return part not in EXPORT_SWITCHES or getattr(self, part)


class Stage(StageTable):
    stage: Facts = Facts()
    rapport: ReportChoices = ReportChoices()
    parties: dict[str, SectionRules] = {}
    confidentialite: Confidentiality = Confidentiality()
    notes: NotesChoices = NotesChoices()
    export: ExportChoices = ExportChoices()
    soutenance: Talk = Talk()

    @property
    def facts(self) -> dict[str, str]:
        return {key: value for key, value in self.stage if key in Facts.model_fields and key != "logos" and value}

    @property
    def warnings(self) -> list[str]:
        return list(map(_unknown, _unknown_keys(self)))


TABLES = {name: type(field.default) for name, field in Stage.model_fields.items()} | {"parties": SectionRules}


def _unknown_keys(stage: Stage) -> Iterator[str]:
    tables = {name: table for name, table in stage if isinstance(table, StageTable)}
    tables |= {f"parties.{kind}": rules for kind, rules in stage.parties.items()}
    for name, table in tables.items():
        yield from (f"{name}.{key}" for key in table.model_extra or {})
    for name, value in (stage.model_extra or {}).items():
        yield from [f"{name}.{key}" for key in value] if isinstance(value, dict) else [name]


def _unknown(name: str) -> str:
    known = [f"{table}.{key}" for table, model in TABLES.items() for key in model.model_fields]
    misplaced = [key for key in known if key.partition(".")[2] == name.rpartition(".")[2]]
    close = misplaced or difflib.get_close_matches(name, known, 1)
    hint = " Vouliez-vous « {1} », sous [{0}] ?".format(*close[0].split(".")) if close else ""
    return f"stage.toml : « {name} » est inconnu et ne sert à rien.{hint}"


def _as_toml(text: str) -> str:
    """TOML takes neither accents in a bare key nor no-break spaces, and French hands type both: `école = …`."""
    text = re.sub(r"(?m)^```.*", "", text)  # pasted from the manual
    return re.sub(r"(?m)^[^\S\n]*+(?:\[[\w.]+\]|\w+[^\S\n]*=[^\S\n]*)", lambda key: fold(key[0]), text)


def _refuse_misnamed(path: Path) -> None:
    """Notepad adds `.txt`. Going on without the file would send out the terms that it hides."""
    folders = (path.parent, path.parent / NOTES)
    alike = (one for folder in folders for one in folder.glob("[Ss][Tt][Aa][Gg][Ee]*.[Tt][Oo][Mm][Ll]*"))
    for other in alike:
        is_unread = other.suffix.lower() in (".toml", ".txt", ".rtf") and not (path.exists() and other.samefile(path))
        if is_unread and (not path.exists() or ("termes" in read_text(other) and "termes" not in read_text(path))):
            raise RapportError(f"{other} n'est pas lu : il doit s'appeler {path}. Renommez-le, ou retirez-le.")


def read_stage(path: Path) -> Stage:
    _refuse_misnamed(path)
    return _parsed(read_text(path))


@lru_cache(maxsize=1)
def _parsed(text: str) -> Stage:
    try:
        stage = Stage.model_validate(tomllib.loads(_as_toml(text)))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise RapportError(
            f"stage.toml est illisible ({f'ligne {line[1]}' if line else 'dernière ligne'}) : écrivez chaque clé "
            'une fois, sous la forme clé = "texte", avec des guillemets droits et des / dans les chemins. '
            "Un nombre s'écrit avec un point : 1.5."
        ) from None
    except ValidationError as error:
        table, *keys = map(str, error.errors()[0]["loc"])
        fields = TABLES[table].model_fields
        key = next((key for key in keys if key in fields), table)
        expected = fields[key].description if key in fields else f"une table, écrite [{table}]"
        raise RapportError(f"Dans stage.toml, « {key} » doit être {expected} : corrigez cette ligne.") from None
    for name in _unknown_keys(stage):
        if re.search("confiden|terme|masq|ignor", name):  # Going on would send out what the student meant to hide.
            raise RapportError(f"{_unknown(name)} Corrigez-le : voir docs/notes.md.")
    return stage


def update_stage(path: Path, table: str, key: str, value: Any) -> None:
    """Set one value, keeping the student's comments and order."""
    import tomlkit

    before = read_text(path)
    document = tomlkit.parse(_as_toml(before))
    document.setdefault(table, tomlkit.table())[key] = value
    write_editable(Workspace(path.parent), {path: tomlkit.dumps(document)}, replacing=[digest(before)])
