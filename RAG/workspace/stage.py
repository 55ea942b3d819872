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


def _as_text(value: Any) -> Any:
    """Accept a number or a date where a text is expected. Any other type is left for pydantic to refuse."""
    if isinstance(value, datetime.datetime):
        value = value.date()
    return str(value).strip() if type(value) in (str, int, datetime.date) else value


def _split_on(separators: str) -> BeforeValidator:
    """Make a validator that accepts a list, or one text with separators, and drops the blank items."""

    def split(value: Any) -> Any:
        items = re.split(separators, value) if isinstance(value, str) else value
        if not isinstance(items, list):
            return value
        texts = [str(item).strip() for item in items]
        return [text for text in texts if text]

    return BeforeValidator(split)


Text = Annotated[str, BeforeValidator(_as_text), Field(description="un texte entre guillemets")]
Count = Annotated[int, BeforeValidator(lambda value: value or 0), Field(description="un nombre entier")]
Switch = Annotated[StrictBool, Field(description="true ou false")]
A_LIST = Field(description='une liste, comme ["a", "b"]')
Items = Annotated[list[str], _split_on(";"), A_LIST]


def _as_measure(value: Any) -> Any:
    """Accept a text such as `"2,5 cm"` where a number is expected."""
    if not isinstance(value, str):
        return value
    return re.sub(r"(?i) ?(?:cm|pts?|points?)$", "", value).replace(",", ".") or 0


def _between(least: float, most: float) -> AfterValidator:
    """Make a validator that accepts a number within bounds, or 0 for a setting that is not given."""

    def within(value: float) -> float:
        if value and not least <= value <= most:
            raise ValueError(value)
        return value

    return AfterValidator(within)


Measure = Annotated[float, BeforeValidator(_as_measure)]
Margin = Annotated[Measure, _between(0.5, 6)]


class StageTable(BaseModel, extra="allow", defer_build=True):
    """A table of `stage.toml`. Unknown keys are kept, so that the student can be warned of them."""

    def has(self, key: str) -> bool:
        """Tell whether the student wrote this key."""
        return key in self.model_fields_set


class Facts(StageTable):
    """`[stage]`: what the cover says of the internship."""

    titre: Text = ""
    etudiant: Text = ""
    ecole: Text = ""
    formation: Text = ""
    entreprise: Text = ""
    tuteur_entreprise: Text = ""
    tuteur_ecole: Text = ""
    debut: Text = ""
    fin: Text = ""
    annee: Text = ""  # the academic year, where the dates would give another
    logos: Items = []


class ReportChoices(StageTable):
    """`[rapport]`: the report's length, plan and voice."""

    pages: Count = 0
    plan_impose: Items = []
    ecartes: Items = []
    problematique: Text = ""
    redaction: Annotated[Literal["", "modele", "etudiant"], BeforeValidator(lambda value: fold(str(value)))] = Field(
        default="", description='"modele" ou "etudiant"'
    )
    personne: Literal["", "je", "nous"] = Field(default="", description='"je" ou "nous"')
    genre: Annotated[Literal["", "feminin", "masculin", "neutre"], BeforeValidator(lambda value: fold(str(value)))] = (
        Field(default="", description='"féminin", "masculin" ou "neutre"')
    )
    preferences: Items = []


class Talk(StageTable):
    """`[soutenance]`: the length of the defence, and the template of its slides."""

    minutes: Count = 0
    modele: Text = ""


class SectionRules(StageTable):
    """`[parties.<kind>]`: what a school asks of one kind of section."""

    titre: Text = ""
    mots: Count = 0
    consigne: Text = ""
    questions: dict[str, str] = Field(default={}, description='une table, comme { Bilan = "Quel bilan tirez-vous ?" }')
    numerotee: Switch = True
    citations: Switch = True
    verification: Switch = True


class Confidentiality(StageTable):
    """`[confidentialite]`: what to mask, and what to let through."""

    termes: Annotated[list[str], _split_on("[,;]"), A_LIST] = []  # Two terms taken for one would go unmasked.
    autorises: Items = []
    personnes: Annotated[list[str], _split_on("[,;]"), A_LIST] = []
    mention: Text = ""
    images: Switch = False  # whether a model may see the pictures


class NotesChoices(StageTable):
    """`[notes]`: which notes to read, and how to date them."""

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
    *("bibliographie", "declaration", "en_tete"),
]
Switches: Any = create_model("Switches", __base__=StageTable, **dict.fromkeys(EXPORT_SWITCHES, (Switch, True)))  # type: ignore[call-overload]


class ExportChoices(Switches):
    """`[export]`: the layout of the exported report, and a switch for each optional part."""

    modele: Text = ""
    police: Text = ""
    taille: Annotated[Measure, _between(8, 16)] = Field(default=0, description="un nombre de points, de 8 à 16")
    interligne: Annotated[Measure, _between(1, 3)] = Field(default=0, description="un nombre de 1 à 3, comme 1.5")
    marges: Margin | tuple[Margin, Margin, Margin, Margin] = Field(
        default=0, description="en centimètres, de 0.5 à 6 : un nombre, ou [haut, droite, bas, gauche]"
    )
    taille_images: Annotated[Count, _between(50, 100)] = Field(default=0, description="un pourcentage, de 50 à 100")
    sauts_de_page: Switch = True
    lectures: Switch = False  # whether the bibliography also lists what was read and is not cited

    def shows(self, part: str) -> bool:
        """Tell whether the export includes this part. A part with no switch is always included."""
        return part not in EXPORT_SWITCHES or getattr(self, part)


class Stage(StageTable):
    """The whole of `stage.toml`, with a field for each table."""

    stage: Facts = Facts()
    rapport: ReportChoices = ReportChoices()
    parties: dict[str, SectionRules] = {}
    confidentialite: Confidentiality = Confidentiality()
    notes: NotesChoices = NotesChoices()
    export: ExportChoices = ExportChoices()
    soutenance: Talk = Talk()

    @property
    def facts(self) -> dict[str, str]:
        """The texts of `[stage]` that are filled in."""
        return {key: value for key, value in self.stage if key in Facts.model_fields and key != "logos" and value}

    @property
    def people(self) -> list[str]:
        """The people of the cover."""
        return [name for key, name in self.facts.items() if key.startswith(("tuteur", "etudiant"))]

    @property
    def hidden_people(self) -> list[str]:
        """The names that a model must not read. With any, the cover's are hidden too, since it is filled in later."""
        listed = self.confidentialite.personnes
        return list(dict.fromkeys(listed + self.people)) if listed else []

    @property
    def added_tables(self) -> dict[str, bool]:
        """Whether export adds each table. The tools are guessed, and a student who writes gets nothing unasked."""
        defaults = {"gantt": not self.student_writes, "outils": False}
        return {name: self.export.shows(name) if self.export.has(name) else is_on for name, is_on in defaults.items()}

    @property
    def student_writes(self) -> bool:
        """Whether no model may write a sentence of the report or of the slides."""
        return bool(self.rapport.redaction == "etudiant")

    @property
    def warnings(self) -> list[str]:
        """A warning for each unknown key."""
        return list(map(_unknown_key_warning, _unknown_keys(self)))


TABLES = {name: type(field.default) for name, field in Stage.model_fields.items()} | {"parties": SectionRules}


def _unknown_keys(stage: Stage) -> Iterator[str]:
    """Yield the dotted name of each key that the program does not know."""
    tables = {name: table for name, table in stage if isinstance(table, StageTable)}
    tables |= {f"parties.{kind}": rules for kind, rules in stage.parties.items()}
    for name, table in tables.items():
        yield from (f"{name}.{key}" for key in table.model_extra or {})
    for name, value in (stage.model_extra or {}).items():
        if isinstance(value, dict):
            yield from (f"{name}.{key}" for key in value)
        else:
            yield name


def _unknown_key_warning(name: str) -> str:
    """Say that a key is unknown, and suggest the closest known key."""
    known = [f"{table}.{key}" for table, model in TABLES.items() for key in model.model_fields]
    misplaced = [key for key in known if key.partition(".")[2] == name.rpartition(".")[2]]
    close = misplaced or difflib.get_close_matches(name, known, 1)
    hint = " Vouliez-vous « {1} », sous [{0}] ?".format(*close[0].split(".")) if close else ""
    return f"stage.toml : « {name} » est inconnu et ne sert à rien.{hint}"


def _as_toml(text: str) -> str:
    """Mend what French hands type and TOML refuses: accents in a bare key (`école = …`), no-break spaces."""
    text = re.sub(r"(?m)^```.*", "", text)  # pasted from the manual
    long_text, key = r'"""(?s:.*?)"""', r"^[^\S\n]*+(?:\[[\w.]+\]|\w+[^\S\n]*=[^\S\n]*)"
    return re.sub(rf"(?m)({long_text})|{key}", lambda match: match[1] or fold(match[0]), text)


def _refuse_misnamed(path: Path) -> None:
    """Raise if a misnamed file, such as Notepad's `stage.toml.txt`, is not read: the terms it hides would go out."""
    for folder in (path.parent, path.parent / NOTES):
        for lookalike in folder.glob("[Ss][Tt][Aa][Gg][Ee]*.[Tt][Oo][Mm][Ll]*"):
            is_text = lookalike.suffix.lower() in (".toml", ".txt", ".rtf")
            if not is_text or (path.exists() and lookalike.samefile(path)):
                continue
            if not path.exists() or ("termes" in read_text(lookalike) and "termes" not in read_text(path)):
                raise RapportError(f"{lookalike} n'est pas lu : il doit s'appeler {path}. Renommez-le, ou retirez-le.")


def read_stage(path: Path) -> Stage:
    _refuse_misnamed(path)
    return _parse_stage(read_text(path))


@lru_cache(maxsize=1)
def _parse_stage(text: str) -> Stage:
    """Parse the text of `stage.toml`, or raise an error that says what to correct."""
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
            raise RapportError(f"{_unknown_key_warning(name)} Corrigez-le : voir docs/notes.md.")
    return stage


def update_stage(path: Path, table: str, key: str, value: Any) -> None:
    """Set one value, keeping the student's comments and order."""
    import tomlkit

    before = read_text(path)
    document = tomlkit.parse(_as_toml(before))
    document.setdefault(table, tomlkit.table())[key] = value
    write_editable(Workspace(path.parent), {path: tomlkit.dumps(document)}, replacing=[digest(before)])
