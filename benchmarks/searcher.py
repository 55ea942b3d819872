"""One search design in a process of its own: `python -m benchmarks.searcher ours|original WORKSPACE QUERIES.json`.

It prints each query's hits and the clock after it. With no query, it only indexes.
"""

import json
import sys
import time
from pathlib import Path

from RAG.index.encoders import Encoders
from RAG.index.indexing import Index
from RAG.index.library_models import LibraryEmbedder, LibraryReranker
from RAG.index.search import search
from RAG.notes import read_notes
from RAG.workspace.paths import Workspace
from tests.student import Silent


def ours(workspace):
    index = Index(workspace.data / "index", Encoders(Silent()), Silent())
    passages = read_notes(workspace).passages
    index.update(passages)
    return lambda query: [(hit.passage.source, hit.passage.text) for hit in search(index, passages, query, 10)]


def original(workspace):
    """One vector a passage, the dense top 10, then the cross-encoder; sentence-transformers in fp32."""
    import chromadb

    from RAG.index.encoders import EMBEDDER, RERANKER
    from RAG.index.indexing import titled

    embedder, reranker = LibraryEmbedder(EMBEDDER, Silent()), LibraryReranker(RERANKER, Silent())
    client = chromadb.PersistentClient(workspace.root / "original")
    store = client.get_or_create_collection("passages", metadata={"hnsw:space": "cosine"}, embedding_function=None)
    if not store.count():
        found = read_notes(workspace).passages
        texts = [titled(passage, passage.text) for passage in found]
        store.add(
            list(map(str, range(len(found)))), embedder.embed(texts), [{"source": one.source} for one in found], texts
        )

    def answer(query):
        top = store.query(embedder.embed([query]), n_results=10)
        hits = zip(reranker.judge(query, top["documents"][0]), top["metadatas"][0], top["documents"][0], strict=True)
        return [(place["source"], text) for _, place, text in sorted(hits, key=lambda hit: -hit[0])]

    return answer


if __name__ == "__main__":
    design, root, queries = sys.argv[1:]
    ask = {"ours": ours, "original": original}[design](Workspace(Path(root)))
    print(json.dumps([(ask(query), time.time()) for query in json.loads(Path(queries).read_bytes())]))
