from datetime import UTC, datetime

import pytest
from dulwich.objects import Blob, Commit, Tree
from dulwich.repo import Repo

LEA, KARIM = "Léa Martin <lea@ecole.example>", "Karim Bel <karim@verdana.example>"
WORK = [
    (KARIM, "2023-06-01", "Pose les bases du collecteur"),
    (LEA, "2025-03-04", "feat: lit les sondes par le port série\n\nToutes les minutes.\n\nSigned-off-by: Léa"),
    (LEA, "2025-03-05", "wip"),
    (LEA, "2025-03-05", "Merge branch 'main'"),
    ("lmartin <lea@ecole.example>", "2025-03-18", "Ajoute une alerte de gel, mot de passe : Tomate42"),
    (KARIM, "2025-03-19", "Migre vers Kafka"),
    (LEA, "2025-03-26", "Documente le déploiement"),
]


@pytest.fixture(autouse=True)
def no_settings_of_this_machine(monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "absent"))


def repository(path, commits):
    path.mkdir(parents=True, exist_ok=True)
    (path / "main.py").write_text("CODE_SECRET = 1")
    with Repo.init(str(path)) as repo:
        blob, tree, parents = Blob.from_string(b"CODE_SECRET = 1"), Tree(), []
        tree.add(b"main.py", 0o100644, blob.id)
        made = [blob, tree]
        for author, day, message in commits:
            commit = Commit()
            commit.tree, commit.parents, commit.message = tree.id, parents, message.encode()
            commit.author = commit.committer = author.encode()
            commit.author_time = commit.commit_time = int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp())
            commit.author_timezone = commit.commit_timezone = 0
            made.append(commit)
            parents = [commit.id]
        repo.object_store.add_objects([(one, None) for one in made])
        repo.refs[b"refs/heads/travail"] = parents[0]


def weeks(student):
    return {week["number"]: week["text"] for week in student.run("weeks", "--json").json["weeks"]}


def test_the_students_own_commits_join_their_weeks_less_the_noise(student, chat):
    repository(student.workspace.notes / "collecteur", WORK)
    student.save("stage.toml", '[stage]\netudiant = "MARTIN Lea"')
    found = weeks(student)
    assert found[1].endswith("2025-03-04\n- feat: lit les sondes par le port série : Toutes les minutes.")
    assert "alerte de gel" in found[3] and "Documente" in found[4] and "Kafka" not in str(found)
    student.run()
    assert "alerte de gel" in chat.seen() and "Tomate42" not in chat.seen() and "CODE_SECRET" not in chat.seen()
    student.save("rapport/rapport.md", "## Gel\n\nJ'ai ajouté une alerte de gel [@S3; @collecteur].")
    assert student.run("check", "--json").json["findings"] == []


def test_when_it_is_unclear_who_they_are_no_commit_is_read(student):
    repository(student.workspace.notes / "collecteur", WORK)
    assert (
        "qui êtes-vous parmi Léa Martin, Karim Bel" in student.run("weeks").err
        and "port série" not in weeks(student)[1]
    )
    student.save("stage.toml", '[notes]\nauteurs = ["karim@verdana.example"]')
    assert "Kafka" in weeks(student)[3] and "hors du 03/03/2025" in student.run("weeks").err


def test_with_no_journal_the_commits_make_the_weeks(newcomer, tmp_path):
    repository(
        tmp_path / "ailleurs", [(LEA, "2022-01-03", "Essaie un tutoriel"), *(one for one in WORK if one[0] != KARIM)]
    )
    newcomer.save("stage.toml", '[notes]\ndepots = ["../ailleurs"]')
    assert list(weeks(newcomer)) == [1, 3, 4]
    newcomer.run("--yes", "--prompt", "Rédige mon rapport.")
    assert "les sondes par le port série" in newcomer.report and "[@S1]" in newcomer.report


def test_weeks_with_no_date_need_the_first_day(newcomer):
    newcomer.note("semaine_1.md", "Accueil.")
    repository(newcomer.workspace.notes / "collecteur", WORK[1:2])
    assert "donnez « debut »" in newcomer.run("weeks").err and "sondes" not in weeks(newcomer)[1]
    newcomer.save("stage.toml", "[stage]\ndebut = 2025-02-24")
    assert "sondes" in weeks(newcomer)[2]


def test_a_new_commit_is_seen_and_a_bad_repository_is_named(student, monkeypatch):
    repository(student.workspace.notes / "un", WORK[1:2])
    before = student.notes
    with Repo(str(student.workspace.notes / "un")) as repo:
        repo.refs[b"refs/heads/casse"] = b"1" * 40
    assert student.notes is not before and "abîmé" in student.notes.journal.skipped["un"]
    repository(student.workspace.notes / "deux", WORK)
    student.save("stage.toml", '[notes]\ndepots = ["nulle part"]')
    monkeypatch.setattr("RAG.sources.git.MAX_COMMITS", 3)
    said = student.run("weeks").err
    assert "plus de 3 commits" in said and "pas un dépôt git" in said
