"""Microsoft's own validator, on every kind of Office file that we write."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.defence.test_defence import FIGURES, LAYOUTS, TALK
from tests.publish.back.word import REPORT, Word, picture, with_an_export
from tests.publish.test_formulas import FORMULAS
from tests.publish.test_templates import school_template

VALIDATOR = shutil.which("ooxml-validator", path=Path(sys.prefix, "node_modules", ".bin"))
MORE = """
## Tout le reste

![À gauche](images/serre.png){width=40%}

![À droite](images/serre.png){width=40%}

![En travers](images/large.png){width=140%}

Code : Le débit

```python
debit = 3  # litres
```

""" + "\n\n".join(f"$${formula}$$" for formula in FORMULAS)

pytestmark = pytest.mark.skipif(not (VALIDATOR or os.environ.get("CI")), reason="`run.py test` installs it with npm")


def faults_in(path):
    assert VALIDATOR, "The validator is missing: it needs Node and npm."
    verdict = json.loads(subprocess.run([VALIDATOR, path], capture_output=True, encoding="utf-8").stdout)
    return verdict["errors"] or ([] if verdict["ok"] else [verdict])


@pytest.fixture
def student(tmp_path):
    student = with_an_export(tmp_path)
    student.save("rapport/images/large.png", picture("blue", size=(900, 300)))
    student.save("stage.toml", '[stage]\netudiant = "Léa Martin"\nlogos = ["images/serre.png"]\n')
    student.save("rapport/rapport.md", REPORT + MORE)
    student.run("export")
    return student


def test_the_report_and_its_review_copy(student):
    student.run("export", "--review")
    assert faults_in(student.root / "rapport/rapport.docx") == faults_in(student.root / "rapport/relecture.docx") == []


def test_the_answer_to_a_tutor(student):
    Word(student).comment("Netafim", "Son prix ?").imported()
    changed = student.report.replace("installé six", "posé sept").replace(
        "![En travers](images/large.png){width=140%}", ""
    )
    student.save("rapport/rapport.md", changed.replace("![À gauche](images/serre.png){width=40%}", ""))
    assert student.run("export", "--reply").status == 0
    assert faults_in(student.root / "rapport/reponse.docx") == []


def test_a_report_in_a_schools_template(student):
    school_template().save(student.root / "modele.docx")
    student.save("stage.toml", '[export]\nmodele = "modele.docx"\n')
    student.run("export")
    assert faults_in(student.root / "rapport/rapport.docx") == []


def test_the_slides(student):
    student.save("rapport/soutenance.md", TALK.replace("# Réserve", f"{FIGURES}{LAYOUTS}\n# Réserve"))
    student.run("defence", "--yes")
    assert faults_in(student.root / "rapport/soutenance.pptx") == []


def test_the_validator_can_fail(student):
    word = Word(student)
    word.find("Il comprend")._p.append(word.find("Il comprend")._p.pPr)
    assert faults_in(word.save())
