"""What Windows does to files and editors, injected; a computer that lacks a part; and coming back to a report."""

import io
import ntpath
import shlex
from pathlib import Path

import docx
import pytest

from AgentReact.cli.terminal import editor_command, line_output
from RAG.workspace import extras, files
from RAG.workspace.errors import RapportError
from RAG.workspace.paths import typed_path
from tests.servers import call

WRITE = ("--yes", "--prompt", "Rédige mon rapport.")
DIAGRAM = '## Serre\n\nFigure : le trajet [@S1]\n\n```mermaid\nflowchart LR\nA["Serre"] --> B["Cuve"]\n```\n'


def without(monkeypatch, module):
    real = extras.is_installed
    monkeypatch.setattr(extras, "is_installed", lambda *names: module not in names and real(*names))


def test_every_file_is_locked_for_a_moment(student, monkeypatch):
    refused = []

    def locking(real):
        def action(path, *arguments, **named):
            is_ours = student.root in path.parents and path.suffix != ".lock" and path.is_file()
            if is_ours and refused[-1:] != [(real, path)]:
                refused.append((real, path))
                raise PermissionError(13, "Le fichier est utilisé par un autre processus", str(path))
            refused.append(None)
            return real(path, *arguments, **named)

        return action

    monkeypatch.setattr(files, "LOCK_WAITS", (0, 0))
    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(Path, name, locking(getattr(Path, name)))
    assert student.run(*WRITE, answers=["/export", "/undo"]).status == 0
    assert (student.root / "rapport/rapport.pdf").exists() and "## Introduction" in student.report
    assert {one[0].__name__ for one in refused if one} == {"replace", "unlink"}


def test_a_file_that_stays_locked_is_named_and_kept(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Accès refusé")

    (path := tmp_path / "rapport.docx").write_text("avant")
    monkeypatch.setattr(files, "LOCK_WAITS", (0,))
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(RapportError, match=r"rapport\.docx.*Word"):
        files.write_text(path, "après")
    assert [one.read_text() for one in tmp_path.iterdir()] == ["avant"]


@pytest.mark.parametrize(
    ("editor", "arguments"),
    [
        (
            r"C:\Program Files\Notepad++\notepad++.exe -multiInst",
            ["C:/Program Files/Notepad++/notepad++.exe", "-multiInst"],
        ),
        (r'"C:\Program Files\Vim\gvim.exe" -f', ["C:/Program Files/Vim/gvim.exe", "-f"]),
        ("code --wait", ["C:\\VS Code\\bin\\code.cmd", "--wait"]),
    ],
)
def test_editors_as_they_are_set_on_windows(editor, arguments, monkeypatch):
    monkeypatch.setattr("shutil.which", {"code": "C:\\VS Code\\bin\\code.cmd"}.get)
    assert shlex.split(editor_command(editor, "win32")) == arguments


@pytest.mark.parametrize(
    ("failure", "told", "stamp"),
    [("DLL load failed while importing x", "Visual C++", "{}"), ("No module named x", "elle la refera", "")],
)
def test_a_library_that_does_not_load(student, tmp_path, failure, told, stamp):
    (tmp_path / "onnxruntime.py").write_text(f"raise ImportError({failure!r})")
    (path := tmp_path / "rapport.json").write_text("{}")
    run = student.spawn("index", PYTHONPATH=str(tmp_path), RAPPORT_STAMP=str(path))
    assert run.status == 1 and told in run.err and "Traceback" not in run.err and "reconstruit" not in run.err
    assert path.read_text() == stamp


def test_mlflow_is_installed_when_tracing_is_first_asked_for(student, monkeypatch):
    without(monkeypatch, "mlflow")
    monkeypatch.setattr(extras, "install", lambda part: f"pas de réseau pour {part.modules[0]}")
    assert 'pip install "mlflow' in student.run("--trace", *WRITE, RAPPORT_INSTALL="").err
    assert "pas de réseau pour mlflow" in student.run("--trace", *WRITE, RAPPORT_INSTALL="1").err


def test_with_no_diagram_engine_the_writer_is_told_and_export_leaves_a_place(student, chat, monkeypatch):
    without(monkeypatch, "merman")
    student.save("rapport/rapport.md", DIAGRAM.replace("Cuve", "Cuve sans moteur"))
    student.ask()
    assert "ne dessine pas" in str(chat.requests[-1])
    assert not any("dessiné" in one["message"] for one in student.run("check", "--json").json["doubts"])
    run = student.run("export")
    assert run.status == 0 and "pas de moteur de schémas" in run.out + run.err
    assert any(
        "le trajet" in one.text.lower() for one in docx.Document(student.root / "rapport/rapport.docx").paragraphs
    )


def test_coming_back_says_where_the_report_stands(student):
    assert "pour commencer" in student.run().out
    student.run(*WRITE)
    assert "Le rapport est écrit" in (whole := student.run().out) and "pour commencer" not in whole
    student.save("rapport/rapport.md", student.report.partition("## Conclusion")[0])
    assert "la prochaine est « Conclusion ». Écrivez « continue »" in student.run().out


def test_an_approval_shows_a_table_as_a_table(student, chat):
    table = "Tableau : les cultures [@S1]\n\n| Culture | Rendement |\n|---|---|\n| tomate \\| cerise | [b]haut[/b] |"
    chat.script(call("append_part_to_report", title="Serre", content=f"{table}\n\nVoir le tableau [#les cultures]."))
    rows = student.run("--prompt", "Écris.", answers=["n"]).out.split("\n")
    assert "│ Culture         │ Rendement   │" in rows and "│ tomate | cerise │ [b]haut[/b] │" in rows


@pytest.mark.parametrize("name", ["semaine_01.md", "rapport_outils.txt"])
def test_a_summary_edited_by_hand_is_kept_aside_when_the_notes_change(student, name):
    student.run()
    student.save(f"rapports_resumes/{name}", "Ma version.")
    student.run()
    assert (student.workspace.summaries / name).read_text() == "Ma version."
    for path in student.workspace.notes.iterdir():
        path.write_text(path.read_text("utf-8").replace(".\n", ". Le reste attendra.\n"), "utf-8")
    run = student.run()
    (aside,) = student.workspace.summaries.glob("*retouche*")
    assert aside.read_text() == "Ma version." and aside.name in run.err


def test_on_windows_a_tilde_is_home_only_as_a_folder(monkeypatch):
    monkeypatch.setattr("os.path.expanduser", ntpath.expanduser)
    monkeypatch.setenv("USERPROFILE", "C:/Users/lea")
    monkeypatch.setenv("USERNAME", "lea")
    paths = [typed_path(one).as_posix() for one in ("~$pport.docx", "~/retour.docx", "~")]
    assert paths == ["~$pport.docx", "C:/Users/lea/retour.docx", "C:/Users/lea"]


def test_on_windows_a_prompt_needs_no_console_when_the_output_is_piped(monkeypatch):
    def no_console(file):
        raise RuntimeError("No Windows console found.")

    monkeypatch.setattr("prompt_toolkit.output.create_output", no_console)
    monkeypatch.setattr("sys.stdout", piped := io.StringIO())
    output = line_output(piped, "win32")
    output.write("Vous › ")
    output.flush()
    assert piped.getvalue() == "Vous › "


def test_words_lock_file_is_refused_like_any_other(student):
    run = student.run(answers=["/importer ~$pport.docx", "/EXIT"])
    assert run.status == 0 and "~$pport.docx" in run.text and "inconnue" not in run.text


def test_a_locked_bibliography_is_skipped_with_its_reason(student, monkeypatch):
    student.note("lectures.bib", "@book{serre, title = {Cultiver sous serre}}")
    read = Path.read_bytes

    def locked(path):
        if path.suffix == ".bib":
            raise PermissionError(13, "Permission denied", str(path))
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", locked)
    monkeypatch.setattr(files, "LOCK_WAITS", ())
    run = student.run("weeks")
    assert run.status == 0 and "fermez-le" in run.text
