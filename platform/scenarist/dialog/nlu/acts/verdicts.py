"""Yes and no."""

from scenarist.dialog.nlu.filling.grounds import has_cued_value
from scenarist.dialog.nlu.grammar.mentions import wording_of
from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.message import Clause, Stretch, fold
from scenarist.dialog.nlu.scene import Scene


def yes_or_no(scene: Scene) -> Verdict | None:
    """None unless the message opens or closes with one, and nothing beside it disagrees, doubts or sets a condition."""
    message, talk = scene.message, scene.lexicon.talk
    question = scene.question if scene.asked_type == "yes_no" and not scene.situation.options else ""
    statements = [clause for clause in message.clauses if not clause.is_question]
    verdicts = [
        None if each.has_question_mark or each.is_aside else talk.verdict(each.words, question) for each in statements
    ]
    given = {verdict for verdict in verdicts if verdict}
    if len(given) != 1 or any(talk.unsure.search(clause.words) for clause in statements):
        return None
    others = [clause for clause, verdict in zip(statements, verdicts, strict=True) if verdict is None]
    opening = Stretch(0, next(clause.start for clause in statements if clause not in others))
    if not verdicts[-1] and message.unexplained([], within=opening):
        return None
    if given == {"no"}:
        return None if message.says(talk.carry_on) else "no"  # "no, don't cancel"
    is_hedged = any(talk.hedge.search(clause.words) for clause in statements) or any(
        clause in message.complaints or (talk.objection.search(clause.words) and not talk.wrong.search(clause.words))
        for clause in others
    )
    is_understood = scene.asks_for_a_fact or all(_is_understood(clause, scene) for clause in statements)
    return "yes" if is_understood and not (is_hedged or _is_only_a_nod(statements, scene)) else None


def _is_only_a_nod(statements: list[Clause], scene: Scene) -> bool:
    """Beside a question that nothing answers, a consent has to be spelled out: not "sure, who cares"."""
    consent = scene.lexicon.talk.asks_for_consent
    is_doubtful = scene.message.questions and not scene.intent and consent.search(scene.question)
    return bool(is_doubtful) and not any(consent.search(clause.words) for clause in statements)


def _is_understood(clause: Clause, scene: Scene) -> bool:
    """Words that are not known may take a yes back: "sure, when pigs fly"."""
    talk, topics = scene.lexicon.talk, scene.lexicon.topics
    unknown = [word for word in scene.message.unexplained(scene.spans, clause) if not talk.is_approving(word)]
    asks_for_more = clause.has_question_mark or talk.further_request.search(clause.words)
    if not unknown or (asks_for_more and not talk.asks_for_consent.search(scene.question)):
        return True
    if len(unknown) == 1 and has_cued_value(clause, scene):
        return True  # "yes, 2 people"
    wording = wording_of(scene.slots[scene.asking]) if scene.asking else ""
    asked = f"{scene.question} {fold(scene.node.message)} {wording}"
    return scene.stems(asked).issuperset(map(topics.stem, unknown))


def wants_a_change(scene: Scene, verdict: Verdict | None) -> bool:
    """At a confirmation, "no, I need to fix something" and "no, my income is higher" are not refusals."""
    talk, stored = scene.lexicon.talk, scene.situation.slots
    answers = {name for name in stored if name in scene.slots and scene.slots[name].value_type != "yes_no"}
    if not answers or talk.wrong.search(scene.question):
        return False
    if scene.message.complaints and not talk.asks_if_right.search(scene.question):
        return True
    if verdict != "no" or scene.asks_for_a_fact:
        return False
    named = [label for label in scene.labels if label.slot in answers and scene.text_of(label) not in scene.question]
    quantities = [place[0] for place in scene.places if place[0].kind != "enum"]
    statements = scene.message.without([*scene.message.questions, *scene.spans], shown=True)
    gives_a_name = any(
        scene.lexicon.talk.verdict(fold(each.text), "") is None
        for each in scene.lexicon.find_phrases(statements, "name")
    )
    return gives_a_name or any(not scene.message.clause_of(span).is_question for span in (*named, *quantities))
