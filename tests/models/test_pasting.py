"""The student's own chat as the model. The replies are fiction, in the shapes that chats give."""

import json
import re
import types

import pyperclip
import pytest

from AgentReact.cli import pasting
from AgentReact.models.jobs import parsed_as
from AgentReact.models.pasting.chat import Outgoing
from AgentReact.models.pasting.reading import Pasted, read_pasted
from AgentReact.session import questions
from AgentReact.session.conversation import open_conversation
from AgentReact.writers.guided.replies import parts_in_reply
from tests.session.test_headless import ScriptedFrontEnd, opened
from tests.student import PESTS, SENSORS, TIMERS

QUESTION = "Pourquoi avoir choisi des coccinelles ?"
PLAN = "Problématique : Comment arroser ?\nSondes | semaines 1-2 | 2500 mots\nPucerons | semaines 3 | 2500 mots"
PLAN += f'\nQUESTIONS\n[\n{{"partie": "Pucerons", "question": "{QUESTION}"}}\n]'
MISREAD = "Nadia Roux a lâché des coccinelles dans le tunnel [@S3]."
MENDED = "J'ai lâché des coccinelles dans le tunnel nord [@S3]."
TEXTS = {"Sondes": f"{SENSORS}\n\n{TIMERS}", "Pucerons": f"{PESTS} {MISREAD}"}
TALK = "# Soutenance\n\n> Bonjour.\n\n## Les sondes\n\n> Un mot.\n\n## Les pucerons\n\n> Un autre."
TALK += "\n\n## La suite\n\n> Merci."
BODY = f"## Sondes\n\n{SENSORS}\n\n{TIMERS}\n\n## Pucerons\n\n{PESTS}"


def reply_to(message):
    task = message.rpartition("TÂCHE\n")[2]
    if "Phrases :" in task:
        against = {"verdict": "reversed", "source": "J'ai lâché des coccinelles", "correction": MENDED}
        sentences = re.findall(r"(?m)^(\d+)\. (.*)", task)
        return json.dumps({number: against if " a lâché" in text else "ok" for number, text in sentences}, indent=0)
    edit = json.dumps({"action": "edit", "edits": [{"part": "Pucerons", "old": "Une attaque", "new": "Une nuée"}]})
    known = {"en missions": PLAN, "l'examinateur": "[]", "son message demande": edit, "le jury d'une": "[]"}
    for words, reply in (known | {"prépares la soutenance": TALK}).items():
        if words in task:
            return reply
    return "\n\n".join(f"## {title}\n\n{TEXTS.get(title, 'Merci.')}" for title in re.findall(r"(?m)^## (.*)", task))


def framed(message, text):
    code = re.search(r"« FIN (\w+) »", message)[1]
    return (
        f"Bien sûr ! Voici :\n\n````markdown\nDEBUT {code}\n{text}\nFIN {code}\n````\n\nVoulez-vous une autre version ?"
    )


class Carrying(ScriptedFrontEnd):
    """A student who pastes each message into a chat. `mishaps` are what they do first, given the message."""

    def __init__(self, *mishaps):
        super().__init__()
        self.sent, self.mishaps, self.pieces = [], list(mishaps), ""

    def ask(self, question):
        if not isinstance(question, questions.Paste):
            return super().ask(question)
        outgoing = question.outgoing
        self.sent.append(outgoing)
        assert question.file.read_text() == outgoing.text and len(self.sent) < 40, outgoing.problem
        if self.mishaps and (mishap := self.mishaps.pop(0)):
            brought = mishap(outgoing.text)
            return brought if isinstance(brought, questions.PasteAnswer) else questions.PasteAnswer("next", brought)
        self.pieces = (self.pieces if outgoing.piece > 1 else "") + outgoing.text
        is_last = outgoing.piece == outgoing.pieces
        return questions.PasteAnswer("next", framed(self.pieces, reply_to(self.pieces)) if is_last else "")


@pytest.fixture
def converse(student, monkeypatch):
    student.settings["LLM_MODE"] = "paste"

    def sent(front_end, *messages):
        with open_conversation(opened(student, front_end, monkeypatch)) as conversation:
            conversation.resume()
            for message in messages:
                conversation.send(message)
        return front_end.sent

    return sent


def test_a_checked_report_a_revision_and_a_talk(student, converse):
    student.save("stage.toml", '[confidentialite]\ntermes = ["Netafim"]\npersonnes = ["Léo Brun"]')
    student.note("semaine_4.md", "Léo Brun a ouvert le tunnel.")
    sent = converse(front_end := Carrying(), "Ton but est d'écrire un rapport de stage. Bon courage !")
    assert [outgoing.later_exchanges for outgoing in sent] == [5, 3, 2, 1, 0]
    assert [outgoing.needs_a_new_chat for outgoing in sent] == [True, False, False, True, False]
    assert ["1 200 plants" in outgoing.text for outgoing in sent] == [True, False, False, True, False]
    assert SENSORS not in sent[2].text and len(sent[2].text) < len(sent[1].text)
    assert not re.search("Netafim|Léo", "".join(outgoing.text for outgoing in sent))
    assert f"{PESTS} {MENDED}" in student.report and QUESTION in str(front_end.asked)
    (revision,) = converse(Carrying(), "Dis autrement la phrase des pucerons")
    assert "Une nuée de pucerons" in student.report and "1 200 plants" not in revision.text
    assert len(converse(Carrying(), "Prépare ma soutenance")) == 2 and "## Les sondes" in student.read(
        "rapport/soutenance.md"
    )


def test_what_is_not_the_reply_changes_nothing_and_is_not_stored(student, converse):
    earlier = []
    mishaps = [lambda message: earlier.append(framed(message, PLAN)) or earlier[0], str, lambda _: earlier[0]]
    sent = converse(Carrying(*mishaps, lambda _: "mon mot de passe du wifi", lambda _: ""), "Rédige mon rapport")
    assert [outgoing.problem[:24] for outgoing in sent[2:6]] == [
        "C'est la demande, et non",
        "C'est la réponse à une a",
        *["Ce texte n'est pas la ré"] * 2,
    ]
    assert len({outgoing.text for outgoing in sent[1:6]}) == 1 and SENSORS in student.report
    assert not [path for path in student.root.rglob("*") if path.is_file() and b"du wifi" in path.read_bytes()]


def test_only_the_rest_of_a_cut_reply_is_asked_for(student, converse):
    rest = []

    def cut(message):
        start, _, end = framed(message, reply_to(message)).partition(TIMERS)
        rest.append(TIMERS + end)
        return start + TIMERS[:20]

    sent = converse(
        Carrying(None, cut, lambda message: f"SUITE {re.search(r'FIN (R....)', message)[1]}\n{rest[0]}"), "continue"
    )
    assert f"entière est :\n{SENSORS}" in sent[2].text and len(sent[2].text) < 600
    assert f"## Sondes\n\n{SENSORS}\n\n{TIMERS}\n\n## " in student.report


def test_a_new_chat_is_given_again_what_it_needs(converse):
    sent = converse(Carrying(None, None, lambda _: questions.PasteAnswer("new_chat")), "Rédige mon rapport")
    assert sent[3].needs_a_new_chat and all(text in sent[3].text for text in ("1 200 plants", SENSORS, "Vérité."))


def test_a_chat_that_takes_only_short_messages_gets_pieces(student, converse):
    sent = converse(Carrying(lambda _: questions.PasteAnswer("shorter")), "Rédige mon rapport")
    assert max(len(outgoing.text) for outgoing in sent[1:]) < len(sent[0].text) / 2 + 200
    assert sent[1].pieces > 1 and "reçu" in sent[1].text and MENDED in student.report


def test_leaving_and_coming_back_resumes_at_the_same_request(student):
    requests = []
    while (run := student.run("--paste", "--yes", "--prompt", "Rédige mon rapport.")).status == 3:
        requests.append(waiting := student.read("echange/demande.md"))
        assert "echange/reponse.md" in run.err.replace("\\", "/") and len(requests) < 6
        student.save("echange/reponse.md", "Autre chose.")
        assert student.run("--paste", "--yes").status == 3 and student.read("echange/demande.md") == waiting
        assert student.read("echange/reponse.md") == "Autre chose."
        student.save("echange/reponse.md", framed(waiting, reply_to(waiting)))
    assert run.status == 0 and len(set(requests)) == 5 and MENDED in student.report
    assert "peut les garder" not in run.text and not list(student.root.glob("echange/*"))


def test_the_schools_rules_go_through_the_chat_and_a_reply_may_be_any_file(student):
    student.note("consignes.md", "Tenez-vous-en à deux douzaines de feuillets.")
    rule = "[{“regle”: “pages”, “valeur”: [24, 24], “phrase”: “deux douzaines de feuillets”}]"
    saved = student.save("ma réponse.txt", f"Voici les règles :\n{rule}\nAutre chose ?".encode("cp1252"))
    assert student.run("rules", "--paste", "--yes", answers=[f'"{saved}"']).status == 0
    assert "pages = 24" in student.read("stage.toml")


@pytest.mark.parametrize(
    "pasted",
    [
        f"Avec plaisir !\n\nDEBUT R1A2B\n{BODY}\nFIN R1A2B\n\nSouhaitez-vous que je continue ?",
        f"**DÉBUT R1A2B**\r\n```markdown\r\n{BODY}\r\n```\r\n**FIN R1A2B**",
        f"text\nCopier le code\nDEBUT R1A2B\n{BODY}\nFIN R1A2B\nChatGPT peut faire des erreurs.",
        f"FORME DE LA RÉPONSE « DEBUT R1A2B », « FIN R1A2B ».\nDEBUT R1A2B\n{BODY}\nFIN R1A2B",
        f"Voici vos parties :\n\n```markdown\n{BODY}\n```\n\nJe peux les raccourcir.",
        f"{BODY}\n\nVoulez-vous que je développe ?",
        f"{BODY}\n\n---\n\nJe reste à votre disposition.",
    ],
)
def test_a_whole_reply_however_it_is_wrapped(pasted):
    assert read_pasted(pasted, "R1A2B").text == BODY


@pytest.mark.parametrize(
    "second",
    [
        BODY[-40:],
        BODY[-75:],
        f"SUITE R1A2B\n{PESTS}",
        f"SUITE R1A2B\n## Pucerons\n\n{PESTS}",
        f"DEBUT R1A2B\n{BODY}",
    ],
)
def test_a_reply_in_two_pieces(second):
    first = read_pasted(f"````\nDEBUT R1A2B\n{BODY[:-40]}", "R1A2B")
    assert first.kind is Pasted.CUT
    assert read_pasted(f"{second}\nFIN R1A2B\n````", "R1A2B", first.text).text == BODY


def test_a_json_that_the_chat_opens_again():
    first = read_pasted('DEBUT R1A2B\n{\n"1": "ok",\n"2": ["la ser', "R1A2B")
    whole = read_pasted('SUITE R1A2B\n{\n"2": ["la serre"]\n}\nFIN R1A2B', "R1A2B", first.text)
    assert parsed_as(dict[str, object], whole.text) == {"1": "ok", "2": ["la serre"]}


def test_a_reply_that_was_selected_with_the_mouse():
    shown = (
        f"Voici :\nSondes\nLa pose\n{SENSORS}\n{TIMERS}\nTableau : Les plants [@S1]\nCulture\tPlants\nTomate\t1 200\n"
        f"Figure : Le trajet [@S1]\nmermaid\nCopier le code\nflowchart LR\n  A --> B\nPucerons\n{PESTS}"
    )
    assert parts_in_reply(shown, ["Sondes", "Pucerons"]) == {
        "Sondes": f"### La pose\n\n{SENSORS}\n\n{TIMERS}\n\nTableau : Les plants [@S1]\n\n"
        "| Culture | Plants |\n| --- | --- |\n"
        "| Tomate | 1 200 |\n\nFigure : Le trajet [@S1]\n\n```mermaid\nflowchart LR\n  A --> B\n```",
        "Pucerons": PESTS,
    }


@pytest.mark.parametrize(("typed", "reads"), [("", 1), ("passer", 0), ("une réponse collée", 0)])
def test_the_clipboard_is_read_only_on_enter(tmp_path, monkeypatch, typed, reads):
    copied, read = [], []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: read.append(1) or "la réponse")
    terminal = types.SimpleNamespace(interactive=True, rule=str, say=lambda *_: None, ask=lambda *_, **__: typed)
    question = questions.Paste(Outgoing("la demande", True, False, 1, 1, 0), tmp_path / "demande.md", lambda: False)
    answer = pasting.ask(question, terminal)
    assert (copied, len(read), answer.text == "la réponse") == (["la demande"], reads, bool(reads))


@pytest.mark.parametrize("typed", ["0", "chat"])
def test_setup_offers_the_students_chat_first(student, typed):
    run = student.run("setup", answers=[typed])
    assert run.out.index("Votre chat") < run.out.index("OpenAI") and "LLM_MODE=paste" in student.read(".env")


def test_setup_takes_a_providers_name(student):
    assert "console.mistral" in student.run("setup", answers=["mistral"]).out
