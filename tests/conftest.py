import hypothesis
import pytest

from AgentReact.models import client, pacing
from RAG.index.encoders import Encoders
from tests.servers import ChatServer, SearchServer
from tests.sessions import share_sessions
from tests.student import NOTES, Silent, Student, bare_example

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=300)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def encoders():
    """The real ones, downloaded and exported before any test counts connections or notices."""
    share_sessions()
    loaded = Encoders(Silent())
    assert loaded.embedder and loaded.reranker
    return loaded


@pytest.fixture
def student(tmp_path):
    return Student(tmp_path / "mon stage", NOTES)


@pytest.fixture
def newcomer(tmp_path):
    return Student(tmp_path / "vide")


@pytest.fixture
def intern(tmp_path):
    """With the example's 25 weeks."""
    return bare_example(tmp_path / "exemple")


@pytest.fixture
def chat(student, monkeypatch):
    monkeypatch.setattr(client, "FIRST_WAIT", 0)
    monkeypatch.setattr(pacing, "FIRST_INTERVAL", 0)
    with ChatServer() as server:
        student.settings |= server.settings
        yield server
    assert [fault for fault in server.refused if "context" not in fault] == []


@pytest.fixture
def web(student):
    with SearchServer() as server:
        student.settings |= server.settings
        yield server
