"""The drawing and the edits, on scenarios that nobody wrote by hand."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.studio import ladder
from scenarios_app.studio.drawing import Marks, draw
from scenarios_app.studio.drawing.figure import CARD_WIDTH, figure_of
from scenarios_app.studio.drawing.layout import lay_out
from scenarios_app.studio.drawing.loops import untangle
from scenarist.dialog.editing.delete import delete_node, delete_slot, uses_of
from scenarist.dialog.editing.parts import add_node_after, duplicate, name_from, slots_returned_to
from scenarist.dialog.format.base import is_name
from scenarist.dialog.format.files import from_json
from scenarist.dialog.format.graph import exits, static_graph
from tests.strategies import scenarios
from tests.studio.documents import loans

quick = settings(max_examples=30)


def drawn(scenario, kind, marks=None):
    return [
        each for each in ElementTree.fromstring(draw(scenario, marks)).iter() if kind in each.get("class", "").split()
    ]


@quick
@given(scenarios(careless=True))
def test_every_node_and_edge_is_drawn_and_no_cards_overlap(scenario):
    assert {each.get("data-node") for each in drawn(scenario, "node")} - {"*"} == set(scenario.nodes)
    edges = {(each.get("data-from"), each.get("data-to")) for each in drawn(scenario, "edge")}
    assert {edge for edge in edges if edge[0] != "*"} == set(static_graph(scenario).edges)
    figure = untangle(figure_of(scenario))
    centres = lay_out(figure).centres
    for one, other in combinations(figure.cards.values(), 2):
        across, down = (abs(a - b) for a, b in zip(centres[one.name], centres[other.name], strict=True))
        assert across >= CARD_WIDTH or down >= (one.height + other.height) / 2


@pytest.mark.parametrize("text", ['<a href="x">&', "\\N \\G {|}", "]]> -->", "\x07bell\uffff"])
def test_an_authors_text_stays_text_in_the_drawing(text):
    document = loans()
    document["nodes"]["ask"]["label"] = text
    card = drawn(from_json(document), "node")[0]
    assert card[0].text == text.strip("\x07\uffff")
    assert {each.tag.split("}")[1] for each in card.iter()} == {"g", "title", "rect", "text", "circle"}


def test_a_route_too_long_for_a_line_is_written_on_its_card():
    document = ladder(60)
    for node in list(document["nodes"].values())[:-1:2]:
        node["next_nodes"][0]["target"] = "step_59"
    scenario = from_json(document)
    assert "→ step_59" in "".join(drawn(scenario, "node")[0].itertext())
    assert len(drawn(scenario, "rule")) == 60
    assert 0 < sum(each.get("data-to") == "step_59" for each in drawn(scenario, "edge")) < 10


def test_marks_light_a_path_and_show_counts():
    marks = Marks({"ask"}, {("nodes", "decide", "next_nodes", 1)}, {("ask", "decide")}, "no", badges={"no": "12"})
    scenario = from_json(loans())
    lit = [
        each.get("data-node") or each.get("data-to") or each.get("data-rule") for each in drawn(scenario, "lit", marks)
    ]
    assert lit == ["decide", "no", '["nodes","decide","next_nodes",1]', "ask"]
    assert [each.get("data-node") for each in drawn(scenario, "current", marks)] == ["no"]
    assert ["".join(each.itertext()) for each in drawn(scenario, "badge", marks)] == ["12"]


@quick
@given(scenarios(), st.data())
def test_nothing_leads_to_a_deleted_node(scenario, data):
    name = data.draw(st.sampled_from(list(scenario.nodes)))
    scenario, copy = duplicate(scenario, "nodes", name, "en")
    routes = {
        ("nodes", own, *path) for own, node in scenario.nodes.items() for path, to in exits(node) if to == name != own
    }
    assert routes <= set(uses_of(scenario, "nodes", name))
    after = delete_node(scenario, name, data.draw(st.sampled_from([None, copy])), "en")
    targets = {target for node in after.nodes.values() for _, target in exits(node)}
    assert {after.entry_node, *targets, *(each.target for each in after.global_transitions)} <= {*after.nodes, None}


@given(st.text(max_size=80), st.sampled_from(["nodes", "slots", "intents"]))
def test_any_label_gives_a_free_name(label, section):
    scenario = from_json(loans())
    assert is_name(name_from(label, scenario, section))
    assert name_from("Ask!", scenario, "nodes") == "ask_2"


def test_a_node_added_after_an_ending_becomes_the_ending():
    nodes = add_node_after(from_json(loans()), "yes", "bye", {}, "en").nodes
    assert list(nodes) == ["ask", "decide", "yes", "bye", "no"]
    assert (nodes["yes"].terminal, nodes["yes"].default_next, nodes["bye"].terminal) == (False, "bye", True)


def test_a_deleted_slot_is_no_longer_asked_but_its_rules_stay():
    scenario = from_json(loans())
    after = delete_slot(scenario, "income", "en")
    assert after.nodes["ask"].collect_slots == ["plan"]
    assert after.nodes["decide"] == scenario.nodes["decide"]


def test_only_a_backward_rule_returns_to_slots():
    scenario = from_json(loans())
    assert slots_returned_to(scenario, "no", "ask") == ["income", "plan"]
    assert slots_returned_to(scenario, "ask", "no") == slots_returned_to(scenario, "no", "decide") == []
