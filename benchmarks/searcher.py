"""One search design in a process of its own: `python -m benchmarks.searcher ours|original WORKSPACE QUERIES.json`.

It prints each query's hits and the clock after it. With no query, it only indexes.
"""

import gc
import json
import sys
import time
from pathlib import Path

from RAG.index.passages import passages
from RAG.notes import Notes
from RAG.workspace.paths import Workspace
from RAG.workspace.progress import Silent


def ours(notes):
    notes.encoders.start_loading()
    notes.update_index()
    return lambda query: [(hit.passage.source, hit.passage.text) for hit in notes.search(query, 10)]


def original(notes):
    """One vector a passage, the dense top 10, then the cross-encoder; sentence-transformers in fp32."""
    import chromadb

    from RAG.index.encoders import EMBEDDER, RERANKER, TorchModel
    from RAG.index.indexing import titled

    embedder, reranker = TorchModel(EMBEDDER, "embedder"), TorchModel(RERANKER, "reranker")
    client = chromadb.PersistentClient(notes.workspace.root / "original")
    store = client.get_or_create_collection("passages", metadata={"hnsw:space": "cosine"}, embedding_function=None)
    if not store.count():
        found = passages(notes.journal)
        texts = [titled(passage, passage.text) for passage in found]
        store.add(
            list(map(str, range(len(found)))), embedder.embed(texts), [{"source": one.source} for one in found], texts
        )

    def search(query):
        top = store.query(embedder.embed([query]), n_results=10)
        hits = zip(reranker.judge(query, top["documents"][0]), top["metadatas"][0], top["documents"][0], strict=True)
        return [(place["source"], text) for _, place, text in sorted(hits, key=lambda hit: -hit[0])]

    return search


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as the command line does; both designs gain from it
    design, root, queries = sys.argv[1:]
    search = {"ours": ours, "original": original}[design](Notes(Workspace(Path(root)), Silent()))
    print(json.dumps([(search(query), time.time()) for query in json.loads(Path(queries).read_bytes())]))
