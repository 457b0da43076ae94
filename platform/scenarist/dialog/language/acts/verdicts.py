"""Yes and no."""

from scenarist.dialog.language.lexicon import Verdict
from scenarist.dialog.language.message import Message, Stretch, fold
from scenarist.dialog.language.scene import Scene


def yes_or_no(message: Message, question: str = "") -> Verdict | None:
    """None unless the message opens or closes with one, and nothing beside it disagrees, doubts or sets a condition."""
    talk = message.lexicon.talk
    statements = [clause for clause in message.clauses if not clause.is_question]
    verdicts = [
        None if each.has_question_mark or each.is_aside else talk.verdict(each.words, question) for each in statements
    ]
    given = {verdict for verdict in verdicts if verdict}
    if len(given) != 1 or any(talk.unsure.search(clause.words) for clause in statements):
        return None
    if given == {"no"} and message.says(talk.carry_on):  # "no, don't cancel"
        return None
    others = [clause for clause, verdict in zip(statements, verdicts, strict=True) if verdict is None]
    opening = Stretch(0, next(clause.start for clause in statements if clause not in others))
    if not verdicts[-1] and message.unexplained([], within=opening):
        return None
    is_hedged = any(talk.hedge.search(clause.words) for clause in statements) or any(
        clause in message.complaints or (talk.objection.search(clause.words) and not talk.wrong.search(clause.words))
        for clause in others
    )
    return None if given == {"yes"} and is_hedged else given.pop()


def wants_a_change(scene: Scene, verdict: Verdict | None) -> bool:
    """At a confirmation, "no, I need to fix something" and "no, my income is higher" are not refusals."""
    talk, stored = scene.lexicon.talk, scene.situation.slots
    answers = {name for name in stored if name in scene.slots and scene.slots[name].value_type != "yes_no"}
    if not answers or talk.wrong.search(scene.question):
        return False
    if scene.message.complaints and not talk.asks_if_right.search(scene.question):
        return True
    if verdict != "no":
        return False
    named = [label for label in scene.labels if label.slot in answers and scene.text_of(label) not in scene.question]
    quantities = [place[0] for place in scene.places if place[0].kind != "enum"]
    statements = scene.message.without([*scene.message.questions, *scene.spans], shown=True)
    gives_a_name = any(
        scene.lexicon.talk.verdict(fold(each.text), "") is None
        for each in scene.lexicon.find_phrases(statements, "name")
    )
    return gives_a_name or any(not scene.message.clause_of(span).is_question for span in (*named, *quantities))
