"""A report that has everything, and what people do to it in Word."""

import io
from copy import deepcopy

import docx
from docx.oxml.ns import qn
from PIL import Image, ImageDraw

from AgentReact.publish.docx.xml import element
from tests.student import NOTES, Student

REPORT = r"""# Rapport de stage

<!-- à relire avec Nadia -->

## Introduction

Je suis accueillie chez Verdana par Nadia Roux, ma tutrice. La serre abrite 1 200 plants de tomates [@S1].

## Mesurer l'humidité

### Les sondes

J'ai installé six sondes d'humidité et je les ai reliées à **Grafana**[^1] [@S1]. ↵
La figure [#trajet] montre leur chemin. ↵
Les courbes confirment le rendement [@S3].

[^1]: Un outil libre de tableaux de bord.

Figure : Le trajet d'une mesure [@S1]

```mermaid
flowchart LR
  A["Sonde"] --> B["Grafana"]
```

Le débit vaut $q = \frac{V}{t}$, comme le dit le manuel [@ref:eau]. ↵
L'arrosage consomme 3,5 litres par plant [@S1]. <!-- vérifier -->

$$\bar{x} = \frac{1}{n} \sum_{i=1}^{n} x_i^2 + \sqrt{y}$$

### Le matériel

Il comprend :

- six sondes dans le tunnel nord [@S1] ;
  - dont une de rechange ;
- un programmateur, réglé par `arrose.py` selon [sa notice](https://exemple.test/notice).

![La serre en mars](images/serre.png)

```python
debit = volume / duree
```

## Choisir un programmateur

J'ai comparé deux programmateurs pour l'arrosage [@S2]. Nous avons écarté Netafim[^1], trop cher pour la serre [@S2].
On abandonne ensuite Rainbird, qui tombe en panne avec l'humidité [@S3].

[^1]: Un fabricant de goutte-à-goutte.

Le tableau [#rendement] donne les chiffres, et la partie [#Les sondes] leur origine.

Tableau : Le rendement des tomates [@S2; @S3]

| Semaine | Rendement | Nature |
|:--|--:|---|
| 2 | 62 % [@S2] | estimé |
| 3 | 71 % [@S3] | réel |

Figure : Le tableau de bord

[À compléter : capture de Grafana]

> Une attaque de pucerons a touché les poivrons [@S3].

## Conclusion

Le rendement réel des tomates est de 71 % [@S3].

## Annexes

### Le plan de la serre

1. Le tunnel nord abrite les poivrons.
2. Le tunnel sud abrite les tomates.
""".replace("↵\n", "")
BIBLIOGRAPHY = "@book{eau, author = {Anne Prat}, title = {Irriguer}, publisher = {Sillon}, year = {2020}}"


def picture(colour, form="png", size=(300, 200)):
    image, file = Image.new("RGB", size, "white"), io.BytesIO()
    ImageDraw.Draw(image).ellipse((40, 30, 260, 170), fill=colour)
    image.save(file, form)
    return file.getvalue()


def with_an_export(root, report=REPORT):
    student = Student(root, NOTES | {"lectures.bib": BIBLIOGRAPHY})
    student.save("stage.toml", '[stage]\netudiant = "Léa Martin"\n')
    student.save("rapport/images/serre.png", picture("green"))
    student.save("rapport/rapport.md", report)
    assert student.run("export").status == 0
    return student


class Word:
    def __init__(self, student, name="rapport/rapport.docx"):
        self.student, self.file = student, docx.Document(student.root / name)

    def find(self, words):
        """The paragraph that has them, outside the contents."""
        paragraphs = (docx.text.paragraph.Paragraph(one, self.file) for one in self.file.element.body.iter(qn("w:p")))
        return next(one for one in paragraphs if words in self.plain(one.text) and "\t" not in one.text)

    @staticmethod
    def plain(text):
        return text.replace("\u00a0", " ").replace("’", "'")

    def run_of(self, words, within=None):
        """Cut a run so that these words have one of their own."""
        paragraph = self.find(within or words)
        for run in paragraph._p.xpath("w:r[count(*) = 1 and w:t]"):
            if run.xpath("preceding-sibling::*[1][self::w:r and count(*) = 1 and w:t]"):
                run.text = run.getprevious().text + run.text
                paragraph._p.remove(run.getprevious())
        run = next(one for one in paragraph._p.iter(qn("w:r")) if words in self.plain(one.text))
        start = self.plain(run.text).index(words)
        before, after, text = deepcopy(run), deepcopy(run), run.text
        before.text, run.text, after.text = text[:start], text[start : start + len(words)], text[start + len(words) :]
        run.addprevious(before)
        run.addnext(after)
        return docx.text.run.Run(run, paragraph)

    def type_over(self, old, new, within=None):
        self.run_of(old, within).text = new
        return self

    def track(self, old, new, author):
        run = self.run_of(old).element
        added = deepcopy(run)
        added.text = new
        run.addnext(element("ins", added, id=1, author=author))
        run.addnext(deletion := element("del", id=2, author=author))
        deletion.append(run)
        run.find(qn("w:t")).tag = qn("w:delText")
        return self

    def add_after(self, words, text, style="Body Text"):
        added = self.file.add_paragraph(text, style)
        self.find(words)._p.addnext(added._p)
        return added

    def delete(self, words):
        paragraph = self.find(words)._p
        paragraph.getparent().remove(paragraph)
        return self

    def move(self, words, after):
        self.find(after)._p.addnext(self.find(words)._p)
        return self

    def comment(self, words, text, author="Nadia Roux"):
        self.file.add_comment(self.run_of(words), text, author)
        return self

    def edit_notes(self, old, new):
        part = next(one.target_part for one in self.file.part.rels.values() if one.reltype.endswith("/footnotes"))
        part._blob = part.blob.replace(old.encode(), new.encode())
        return self

    def with_a_note(self, after, text):
        self.run_of(after).element.addnext(element("r", element("footnoteReference", id=9)))
        added = f'<w:footnote w:id="9"><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:footnote>'
        return self.edit_notes("</w:footnotes>", f"{added}</w:footnotes>")

    def save(self, name="retour.docx"):
        self.file.save(self.student.root / name)
        return str(self.student.root / name)

    def imported(self, *answers, name="retour.docx"):
        return self.student.run("import", self.save(name), *([] if answers else ["--yes"]), answers=answers)
