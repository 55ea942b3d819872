"""The graph's wiring: which node follows which."""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from AgentReact import nodes
from AgentReact.agent.context import Context
from AgentReact.state import State

Graph = CompiledStateGraph[State, Context, State, State]


def build_graph(checkpointer: BaseCheckpointSaver[Any] | None = None) -> Graph:
    graph = StateGraph(State, Context)
    graph.add_node(nodes.preparation)  # summarises new weeks
    graph.add_node(nodes.user_prompt)  # waits for a message
    graph.add_node(nodes.context_shortener)  # keeps the request small
    graph.add_node(nodes.interview)  # asks what only the student can say
    graph.add_node(nodes.agent)  # lets the writer choose a step
    graph.add_node(nodes.review)  # checks a draft against the notes
    graph.add_node(nodes.approval)  # waits for the student's decision
    graph.add_node(nodes.tools)  # runs one call

    graph.add_edge(START, "preparation")
    graph.add_conditional_edges("preparation", nodes.after_preparation)
    graph.add_conditional_edges("user_prompt", nodes.after_prompt)
    graph.add_conditional_edges("context_shortener", nodes.after_shortening)
    graph.add_edge("interview", "context_shortener")
    graph.add_conditional_edges("agent", nodes.after_agent)
    graph.add_conditional_edges("review", nodes.after_review)
    graph.add_edge("approval", "tools")
    graph.add_conditional_edges("tools", nodes.after_call)
    return graph.compile(checkpointer, name="rapport")
