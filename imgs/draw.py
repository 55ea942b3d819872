"""Draws `agent.png` from the compiled graph, and `workflow.png`: `python -m imgs.draw`. Needs Graphviz."""

import subprocess
from pathlib import Path

from AgentReact.graph import build_graph

FOLDER = Path(__file__).resolve().parent
STYLE = 'node [shape=box, style="rounded,filled", fillcolor="#EEF2F7", color="#1F3A5F", fontname=Arial]'


def main() -> None:
    edges = sorted(build_graph().get_graph().edges, key=lambda edge: (edge.source, edge.target))
    lines = [
        f'"{edge.source}" -> "{edge.target}" [style={"dashed" if edge.conditional else "solid"}]' for edge in edges
    ]
    (FOLDER / "agent.dot").write_text("digraph {\n  " + "\n  ".join([STYLE, *lines]) + "\n}\n", encoding="utf-8")
    for source in FOLDER.glob("*.dot"):
        subprocess.run(["dot", "-Tpng", "-Gdpi=80", source, "-o", source.with_suffix(".png")], check=True)


if __name__ == "__main__":
    main()
