"""Export, edit at random, import, export again: the two documents say the same."""

import random
import re

import pytest
from docx.oxml.ns import qn

from AgentReact.report.citations import CITATION
from tests.publish.back.word import REPORT, Word, with_an_export

WORDS = "pompe l'eau 3,5 % * _x_ [a] $ | # 2. - < > & `b` « c » ! \\ été https://a.test/b_c".split()
PROSE = ("BodyText", "ListBullet", "ListNumber", "Quote")


def body(word):
    """From the first part to the conclusion's end. The rest is computed."""
    blocks = list(word.file.element.body)
    return blocks[blocks.index(word.find("Je suis accueillie")._p) - 1 : first_computed(blocks)]


def first_computed(blocks):
    titles = {at: one.text for at, one in enumerate(blocks) if one.tag == qn("w:p") and "Heading" in (one.style or "")}
    return min(at for at in titles if at > next(at for at, text in titles.items() if text == "Conclusion"))


def said(blocks):
    """Without the numbers that export computes, and its spaces."""
    paragraphs = (one for block in blocks for one in block.iter(qn("w:p")))
    texts = ("".join(one.text or "¤" for one in each.iter("{*}t", qn("w:footnoteReference"))) for each in paragraphs)
    return [text for one in texts if (text := re.sub(r"\s", "", Word.plain(one)))]


def edit(word, blocks, chance):
    prose = [one for one in blocks if one.tag == qn("w:p") and one.style in PROSE and one.getparent() is not None]
    texts = [
        one
        for block in [*prose, *(one for one in blocks if one.tag == qn("w:tbl"))]
        for one in block.xpath(".//w:r[w:t]")
    ]
    run, paragraph = chance.choice([one for one in texts if len(one.text) > 3]), chance.choice(prose)
    typed, words = (
        " ".join(["voici", *chance.choices(WORDS, k=chance.randint(0, 4))][:: chance.choice((1, -1))]),
        run.text.split(" "),
    )
    at = chance.randrange(len(words))
    match chance.choice(("type", "type", "erase", "add", "delete", "move")):
        case "type":
            run.text = " ".join([*words[:at], typed, *words[at + chance.randint(0, 1) :]])
        case "erase":
            run.text = " ".join([*words[:at], *words[at + 2 :]])
        case "add":
            paragraph.addnext(word.file.add_paragraph(typed, "Body Text")._p)
        case "delete":
            paragraph.getparent().remove(paragraph)
        case "move":
            chance.choice([one for one in prose if one is not paragraph]).addnext(paragraph)


@pytest.mark.parametrize("seed", range(12))
def test_the_two_documents_say_the_same(tmp_path, seed):
    chance, word = random.Random(seed), Word(with_an_export(tmp_path))
    blocks = body(word)
    first, end = blocks[0], blocks[-1].getnext()
    for _ in range(chance.randint(1, 8)):
        edit(word, blocks, chance)
    blocks = list(word.file.element.body)
    start = blocks.index(first)
    expected = said(blocks[start : blocks.index(end)])
    prose = said(one for one in blocks if one.tag == qn("w:p") and one.style in PROSE)
    assert word.imported().status == 0 and word.student.run("export").status == 0
    again = Word(word.student)
    blocks = list(again.file.element.body)
    start = next(at for at, one in enumerate(blocks) if one.tag == qn("w:p") and one.text == "Introduction")
    found = said(blocks[start : first_computed(blocks)])
    assert sorted(found) == sorted(expected)  # A figure may float, so the order is that of the rest.
    assert [one for one in found if one in prose] == [one for one in expected if one in prose]
    assert "<!-- vérifier -->" in word.student.report and "```mermaid\nflowchart LR" in word.student.report
    keys = [set(re.findall(r"S\d|ref:\w+", " ".join(CITATION.findall(text)))) for text in (word.student.report, REPORT)]
    assert keys[0] <= keys[1]
