import base64
import io
import json

import pytest
from PIL import Image

from AgentReact.session import questions
from AgentReact.session.describing import describe_by_hand, list_pictures, settle_pictures
from tests.servers import Failure, call, together, write
from tests.session.test_headless import ScriptedFrontEnd, opened

DESCRIBED = "Une courbe d'humidité qui chute à midi."


@pytest.fixture
def student(student):
    for name, colour in (("courbe.png", "green"), ("badge.png", "red")):
        Image.new("RGB", (3000, 2000), colour).save(student.workspace.notes / name)
    return student


class Choosing(ScriptedFrontEnd):
    def __init__(self, allowed):
        super().__init__()
        self.allowed = allowed

    def ask(self, question):
        if isinstance(question, questions.FillForm):
            return question.suggestions
        self.asked.append(question)
        if isinstance(question, questions.PickPictures):
            return [path for path in question.paths if self.allowed and self.allowed in path]
        return "Mon badge d'entrée." if "badge" in question.text else ""


def sent_pictures(chat):
    blocks = [
        block for request in chat.requests for block in request["messages"][-1]["content"] if "image_url" in block
    ]
    addresses = [block["image_url"]["url"] for block in blocks]
    return [Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))) for address in addresses]


def test_with_consent_each_allowed_picture_is_seen_reduced_and_once(student, chat, monkeypatch):
    chat.script(json.dumps({"1": DESCRIBED}), role="pictures")
    front_end = Choosing("courbe")
    for _ in range(2):
        settle_pictures(opened(student, front_end, monkeypatch))
    (seen,) = sent_pictures(chat)
    assert max(seen.size) == 1024 and seen.getpixel((9, 9))[1] > 100 and "courbe.png" not in chat.seen("pictures")
    assert len(front_end.asked) == 2 and "Rien n'est masqué dans une image" in str(front_end.shown)
    student.inquire()
    assert f"courbe.png, montre : {DESCRIBED}" in chat.seen("agent") and "Mon badge d'entrée." in chat.seen("agent")


def test_without_consent_none_leaves_and_the_student_is_asked_once(student, chat, monkeypatch):
    student.inquire(flags=["--yes"])
    front_end = Choosing("")
    for _ in range(2):
        settle_pictures(opened(student, front_end, monkeypatch))
    assert not sent_pictures(chat) and len(front_end.asked) == 3 and "images = false" in student.read("stage.toml")
    out = student.run(answers=["/images 2 Ma courbe.", "/images", "/images 9 x"]).text
    assert "Mon badge d'entrée." in out and "Ma courbe." in out and "pas d'image 9" in out


@pytest.mark.parametrize("answer", ["", None])
def test_lines_typed_in_the_gallery_outlive_a_question_that_is_skipped_or_stopped(student, chat, monkeypatch, answer):
    class InTheGallery(Choosing):
        def ask(self, question):
            if not isinstance(question, questions.OpenQuestion):
                return super().ask(question)
            describe_by_hand(session, 1, "Mon badge.")
            describe_by_hand(session, 2, "Ma courbe.")
            return answer

    session = opened(student, InTheGallery(""), monkeypatch)
    settle_pictures(session)
    assert [picture.description.text for picture in list_pictures(session)] == ["Mon badge.", "Ma courbe."]


@pytest.mark.parametrize("is_blind", [True, False])
def test_a_model_that_cannot_see_is_told_from_a_bad_key(student, chat, is_blind):
    student.save("stage.toml", "[confidentialite]\nimages = true")
    refusal = Failure(400, "image_url is not supported") if is_blind else Failure(401)
    chat.objection = lambda request: ("image_url" in str(request) or not is_blind) and refusal
    runs = [student.inquire() for _ in range(2)]
    assert [run.err.count("ne semble pas voir") for run in runs] == [is_blind, 0]
    assert {run.status for run in runs} == {0 if is_blind else 1}


def test_the_agent_finds_the_pictures_and_the_references(student, chat):
    student.note("lectures.bib", "@book{sol, title={Le sol vivant}, author={Gobat}, year={2010}}")
    reads = (call("read_file", path=path) for path in ("lectures.bib", "documents_projet/courbe.png"))
    chat.script(together(call("list_files", folder="documents_projet"), *reads))
    student.inquire()
    listed, references, picture = chat.results()
    assert "courbe.png" in listed and "lectures.bib" in listed
    assert "[@ref:sol] Gobat, Le sol vivant" in references and "contenu inconnu" in picture


def test_a_caption_guessed_from_a_files_name_is_pointed_out(student, chat):
    chat.script(write("Serre", "Voir la figure [#La courbe].\n\n![La courbe](documents_projet/courbe.png)"))
    assert "sa légende est devinée" in student.ask("n").out
