"""Only the student's own page gets in, and what it sends stays in its folder."""

import http.client
import json
from urllib.parse import urlencode

import psutil
import pytest

from tests.student import NOTES, Student
from tests.web.browser import Served


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    student = Student(tmp_path_factory.mktemp("page") / "stage", NOTES)
    student.save(".env", "OPENAI_API_KEY=sk-une-cle-secrete-123456\nLLM_MODEL=m\nOPENAI_BASE_URL=http://127.0.0.1:9/v1")
    return student


@pytest.fixture(scope="module")
def server(student):
    yield (served := Served(student))
    served.kill()


def ask(server, path, body=None, has_the_cookie=True, **headers):
    port = int(server.origin.rpartition(":")[2])
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    cookie = {"Cookie": f"rapport-{port}={server.token}"} if has_the_cookie else {}
    connection.request("GET" if body is None else "POST", path, body, cookie | headers)
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


def test_it_listens_on_loopback_only(server):
    listening = [one for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"]
    assert [one.laddr.ip for one in listening] == ["127.0.0.1"]


def test_the_token_is_traded_for_a_cookie(server):
    response = ask(server, f"/?token={server.token}", has_the_cookie=False)
    assert response.status == 303 and "HttpOnly" in response.headers["set-cookie"]
    assert "default-src 'none'" in ask(server, "/").headers["content-security-policy"]


@pytest.mark.parametrize("path", ["/", "/?token=faux", "/?token=é", "/region/notes", "/changes", "/static/page.js"])
def test_nothing_is_served_without_the_token(server, path):
    assert ask(server, path.replace("é", "%C3%A9"), has_the_cookie=False).status == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "ailleurs.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_another_origin_or_host_is_refused_even_with_the_cookie(server, headers):
    assert ask(server, "/do/refresh", "{}").status == 200
    assert ask(server, "/do/refresh", "{}", **headers).status == 403


@pytest.mark.parametrize(
    "name",
    [
        "../dehors.md",
        "/tmp/dehors.md",
        "a/../../dehors.md",
        "..\\dehors.md",
        "C:dehors.md",
        ".env",
        "",
        "lien/dehors.md",
    ],
)
def test_an_upload_stays_in_the_notes(server, student, name):
    if name.startswith("lien"):
        (student.workspace.notes / "lien").symlink_to(student.root.parent)
    assert ask(server, f"/upload/notes?{urlencode({'name': name})}", b"x").status == 400
    assert not list(student.root.parent.rglob("*dehors.md"))


def test_an_upload_replaces_nothing_unasked_and_keeps_what_it_replaces(server, student):
    assert ask(server, "/upload/notes?name=semaine_2.md", b"Autre.").status == 409
    assert student.read("documents_projet/semaine_2.md") == NOTES["semaine_2.md"]
    assert ask(server, "/upload/notes?name=semaine_2.md&agreed=1", b"Autre.").status == 200
    assert [path.read_text(encoding="utf-8") for path in student.workspace.data.glob("retires/*/*")] == [
        NOTES["semaine_2.md"]
    ]


def test_an_upload_past_the_limit_is_refused_before_it_is_read(server):
    response = ask(server, "/upload/notes?name=gros.md", b"", Content_Length=str(2**33))
    assert response.status == 400 and "100 Mo" in json.loads(response.text)["error"]


@pytest.mark.parametrize(
    "path",
    ["/image?path=../.env", "/image?path=.env", "/download/..%2F.env", "/static/../../../.env", "/region/choices"],
)
def test_no_key_comes_back(server, path):
    assert "cle-secrete" not in ask(server, path).text


@pytest.mark.parametrize("body", ["", "[]", '{"number": 1}', '{"number": ["7"]}'])
def test_a_form_that_makes_no_sense_gets_a_sentence(server, body):
    response = ask(server, "/do/answer", body)
    assert response.status == 400 and json.loads(response.text)["error"].endswith(".")
