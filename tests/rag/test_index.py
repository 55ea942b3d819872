import json
import shutil
from contextlib import closing

import numpy as np
import onnx
import pytest

from RAG.index import indexing, preparing
from RAG.index.conversion import __main__ as conversion
from RAG.index.encoders import EMBEDDER, RERANKER, Encoders
from RAG.index.indexing import Index
from RAG.index.library_models import LibraryEmbedder, LibraryReranker
from RAG.index.onnx_model import OnnxModel
from RAG.index.preparing import export_folder
from RAG.index.spelling import Speller
from RAG.VectorDatabase import VectorDatabase
from RAG.workspace.files import digest
from tests.servers import call
from tests.student import ROOT, Silent


def hits(student, query, *flags):
    return student.run("search", query, "--json", *flags).json[0]["hits"]


def updated(student):
    with closing(Index(student.workspace.data / "index", Encoders(Silent()), Silent())) as index:
        changes = index.update(student.notes.passages)
    return changes.added, changes.removed, "embedder" in vars(index.encoders)


@pytest.mark.parametrize("query", ["insectes nuisibles sur les légumes", "cocinelles", "aphid attack", "90 minutes"])
def test_finds_by_meaning_misspelling_english_and_figure(student, query):
    best = hits(student, query)[0]
    assert (best["source"], best["week"]) == ("semaine_3.md", 3)
    assert "pucerons" in best["text"]


def test_weak_hits_are_shown_and_marked(student):
    assert not hits(student, "Quel insecte a attaqué les poivrons ?")[0]["weak"]
    assert {hit["weak"] for hit in hits(student, "le couronnement de Charlemagne")} == {True}


def test_restricted_to_weeks(student):
    assert {hit["week"] for hit in hits(student, "rendement", "--weeks", "1-2")} == {1, 2}


def test_undated_files_are_searched(student):
    student.note("sujet.txt", "Le stage porte sur la pollinisation par les bourdons.")
    best = hits(student, "bourdons", "--limit", "1")
    assert [(hit["source"], hit["week"]) for hit in best] == [("sujet.txt", None)]


def test_the_index_follows_the_folder(student):
    assert updated(student) == (3, 0, True)
    assert updated(student) == (0, 0, False)
    (student.workspace.notes / "semaine_3.md").rename(student.workspace.notes / "S3.md")
    assert updated(student) == (0, 0, False)
    assert hits(student, "pucerons")[0]["source"] == "S3.md"
    student.note("S3.md", "Récolte des aubergines.")
    assert updated(student) == (1, 1, True)
    (student.workspace.notes / "S3.md").unlink()
    assert {hit["week"] for hit in hits(student, "aubergines")} == {1, 2}


@pytest.mark.parametrize("damage", ["catalogue.sqlite", "chroma/chroma.sqlite3", "chroma"])
def test_a_damaged_index_is_rebuilt(student, damage):
    student.run("index")
    path = student.workspace.data / "index" / damage
    shutil.rmtree(path) if path.is_dir() else path.write_bytes(b"not a database" * 99)
    run = student.spawn("search", "pucerons", "--json")
    assert run.json[0]["hits"][0]["week"] == 3
    assert "reconstruit" in run.err


def test_an_index_of_an_older_layout_is_rebuilt(student, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(indexing, "LAYOUT", indexing.LAYOUT - 1)
        updated(student)
    assert updated(student) == (3, 0, True)
    assert hits(student, "pucerons")[0]["week"] == 3


def test_a_vector_that_a_crash_left_behind_is_no_hit(student, monkeypatch):
    updated(student)
    (student.workspace.notes / "semaine_3.md").unlink()
    monkeypatch.setattr(VectorDatabase, "remove", lambda *_: None)
    assert {hit["week"] for hit in hits(student, "pucerons")} == {1, 2}


def test_the_encoders_agree_with_their_originals(student, encoders):
    embedder, reranker = LibraryEmbedder(EMBEDDER, Silent()), LibraryReranker(RERANKER, Silent())
    texts = [paragraph.text for paragraph in student.notes.paragraphs] + ["Œuf 😀  ＡＢ\tx²"]
    assert (encoders.embedder.embed(texts) * embedder.embed(texts)).sum(axis=1).min() > 0.97
    fast, slow = (one.judge("Quel est le rendement réel ?", texts) for one in (encoders.reranker, reranker))
    assert np.argmax(fast) == np.argmax(slow)
    assert np.abs(np.subtract(fast, slow)).max() < 1


def test_the_encoders_that_the_student_names_are_used(student, tmp_path):
    """The embedder is given as a folder. Its vectors are shorter than ours, so the index must be built again."""
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(EMBEDDER, device="cpu", truncate_dim=128).save(folder := str(tmp_path / "mon encodeur"))
    student.run("index")
    run = student.run("search", "insectes nuisibles", "--json", SEARCH_EMBEDDER=folder, SEARCH_RERANKER=RERANKER)
    assert run.json[0]["hits"][0]["week"] == 3
    assert updated(student) == (3, 0, True)


def test_a_named_encoder_that_does_not_load_is_an_error(student, tmp_path):
    run = student.run("index", SEARCH_EMBEDDER=str(tmp_path / "absent"))
    assert run.status == 1 and "absent" in run.err and "SEARCH_EMBEDDER" in run.err


def test_sentence_transformers_takes_over_when_the_quick_files_cannot_be_made(student, tmp_path, monkeypatch):
    monkeypatch.setattr(preparing.subprocess, "call", lambda *_, **__: 1)
    run = student.run("search", "insectes nuisibles", "--json", RAPPORT_CACHE=str(tmp_path / "cache"))
    assert run.json[0]["hits"][0]["week"] == 3 and "sentence-transformers le charge" in run.err


def test_a_model_that_cannot_be_downloaded(student, tmp_path):
    empty = dict.fromkeys(("HF_HOME", "HF_HUB_CACHE", "RAPPORT_CACHE"), str(tmp_path / "cache"))
    run = student.spawn("index", HF_HUB_OFFLINE="1", **empty)
    assert run.status == 1 and "connexion" in run.err and "Traceback" not in run.err


def test_weak_hits_are_rephrased_a_bounded_number_of_times(student, chat):
    chat.script(call("search_in_files", query="Charlemagne"), call("search_in_files", query="Napoléon"))
    chat.script("attaque de pucerons sur les poivrons", "Austerlitz", "Waterloo", "Iéna", role="rephrase")
    student.ask()
    found, missed = chat.results()
    assert "coccinelles" in found and "ne semblent pas couvrir" not in found
    assert "ne semblent pas couvrir" in missed
    assert len(chat.of("rephrase")) == 3


def test_questions_on_the_example(intern):
    lines = (ROOT / "benchmarks/data/example_questions.jsonl").read_text(encoding="utf-8").splitlines()
    questions = list(map(json.loads, lines))
    results = intern.run("search", *(one["question"] for one in questions), "--json").json
    found = [
        any(one["answer"] in hit["text"] for hit in result["hits"])
        for one, result in zip(questions, results, strict=True)
    ]
    assert sum(found) / len(found) >= 0.85


def test_a_query_is_respelt_by_its_sound_and_real_words_are_left_alone(student):
    respelt = Speller(student.notes.passages).respelt
    assert respelt("conbien de koksinel contre les pusseron") == "combien de coccinelles contre les pucerons"
    assert respelt("Which poivrières were watered") == "Which poivrières were watered"


@pytest.mark.parametrize("is_sound", [True, False])
def test_a_publishers_int8_file_is_taken_if_it_works(tmp_path, monkeypatch, encoders, is_sound):
    """It is ours, given the inputs and the output of a publisher's."""
    model, published = onnx.load(export_folder(EMBEDDER) / "model.onnx"), tmp_path / "published.onnx"
    graph, make = model.graph, onnx.helper
    graph.input[0].name, mean = "input_ids", graph.node.pop()
    graph.input.extend(make.make_tensor_value_info(one, 7, [1, None]) for one in ("attention_mask", "token_type_ids"))
    graph.node.insert(
        0, make.make_node("Mul", ["input_ids", "attention_mask" if is_sound else "token_type_ids"], ["ids"])
    )
    graph.node.append(make.make_node("Identity", mean.input[:1], [graph.output[0].name]))
    graph.output[0].type.tensor_type.ClearField("shape")
    onnx.save(model, published)
    asked, fetched = [], conversion._fetched
    monkeypatch.setattr(conversion, "_is_at_hand", lambda _, file: file != conversion.WEIGHTS or file in asked)
    monkeypatch.setattr(
        conversion,
        "_fetched",
        lambda name, file: asked.append(file) or (published if "onnx" in file else fetched(name, file)),
    )
    conversion.main(EMBEDDER, str(tmp_path / "folder"))
    assert (conversion.WEIGHTS in asked) != is_sound
    assert np.vdot(OnnxModel(tmp_path / "folder").embed(["la serre"]), encoders.embedder.embed(["la serre"])) > 0.97


def test_vectors_are_the_same_whether_kept_or_damaged(encoders):
    texts = ["La pompe fuit.", "Les semis ont levé."]
    expected, fresh = encoders.embedder.embed(texts), Encoders(Silent())
    assert (fresh.lasting_vectors(texts) == expected).all()
    path = export_folder(EMBEDDER) / f"vectors-{digest(repr(texts))}.npy"
    path.write_bytes(path.read_bytes()[:200])
    assert (fresh.lasting_vectors(texts) == expected).all()
    unloaded = Encoders(Silent())
    assert (unloaded.lasting_vectors(texts) == expected).all() and "embedder" not in vars(unloaded)
    path.unlink()
