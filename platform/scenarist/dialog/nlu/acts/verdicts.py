"""Yes and no."""

from dataclasses import replace

from scenarist.dialog.nlu.acts.polarity import question_kind, verdict_for
from scenarist.dialog.nlu.filling.candidates import has_cued_value
from scenarist.dialog.nlu.grammar.mentions import wording_of
from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.parse import Parse
from scenarist.dialog.nlu.patterns import has_any
from scenarist.dialog.nlu.utterance import Clause, Span, fold


def yes_or_no(parse: Parse) -> Verdict | None:
    verdict, kind = _as_said(parse), question_kind(parse)
    return verdict_for(kind, verdict, parse) if kind else verdict


def _as_said(parse: Parse) -> Verdict | None:
    """None unless the message opens or closes with one, and nothing beside it disagrees, doubts or sets a condition."""
    message, acts = parse.message, parse.lexicon.acts
    if _opens_with_a_numeral(parse) and not parse.asks_for_a_fact:
        return None
    question = parse.question if parse.asks_yes_or_no and not parse.situation.options else ""
    statements = [clause for clause in message.clauses if not clause.is_question]
    verdicts = [
        None if each.has_question_mark or each.is_aside else acts.verdict(each.words, question) for each in statements
    ]
    given = {verdict for verdict in verdicts if verdict}
    if len(given) != 1 or any(acts.unsure.search(clause.words) or clause.act == "wait" for clause in statements):
        return None
    others = [clause for clause, verdict in zip(statements, verdicts, strict=True) if verdict is None]
    opening = Span(0, next(clause.start for clause in statements if clause not in others))
    if not verdicts[-1] and message.unexplained([], within=opening):
        return None
    if given == {"no"}:
        return None if message.says(acts.carry_on) else "no"  # "no, don't cancel"
    said = [clause.words for clause in statements]
    if parse.asks_for_a_fact and parse.lexicon.polarity.yes_word.match(message.text):
        said = [parse.lexicon.sentences.contrast.sub(" ", each) for each in said]  # "yes, but he's friendly"
    is_hedged = any(map(acts.hedge.search, said)) or any(
        clause in message.complaints or (acts.objection.search(clause.words) and not acts.wrong.search(clause.words))
        for clause in others
    )
    is_hedged = is_hedged or _waits_for_an_answer(parse)
    is_understood = _may_tell_more(parse) or all(_is_understood(clause, parse) for clause in statements)
    return "yes" if is_understood and not (is_hedged or _is_weak_consent(statements, parse)) else None


def _opens_with_a_numeral(parse: Parse) -> bool:
    """A word for yes may be one too."""
    opening = (each for each in parse.values if each.start == 0 and each.kind == "number")
    return any(parse.message.text_of(each).isalpha() for each in opening)


def _waits_for_an_answer(parse: Parse) -> bool:
    """As in "ok, but what's the deductible?"."""
    if parse.asks_for_a_fact or parse.lexicon.polarity.plain_yes.match(parse.message.text):
        return False
    return any(parse.lexicon.sentences.contrast.match(each.words) for each in parse.message.questions)


def _may_tell_more(parse: Parse) -> bool:
    """A fact comes with its details, and a plain yes to an extra with its reason: "yes, I always forget them"."""
    if parse.asks_for_a_fact:
        return True
    if not parse.lexicon.polarity.plain_yes.match(parse.message.text):
        return False
    kind, is_midway = question_kind(parse), parse.asking in parse.node.collect_slots[:-1]  # a confirmation comes last
    is_minor = kind == "extra" or (kind is None and is_midway and parse.asks_yes_or_no and not parse.situation.options)
    return is_minor and not _asks_for_consent(parse)


def offers_a_person(parse: Parse) -> bool:
    return parse.asks_yes_or_no and parse.question_acts.act_of(parse.question) == "person"


def _is_weak_consent(statements: list[Clause], parse: Parse) -> bool:
    """If the message also asks something that no intent answers, consent must be explicit: not "sure, who cares"."""
    if not (parse.message.questions and not parse.intent and _asks_for_consent(parse)):
        return False
    return not any(has_any(clause.words, parse.lexicon.acts.asks_for_consent) for clause in statements)


def _asks_for_consent(parse: Parse) -> bool:
    return has_any(parse.question, parse.question_acts.asks_for_consent)


def _is_understood(clause: Clause, parse: Parse) -> bool:
    """Words that are not known may take a yes back: "sure, when pigs fly"."""
    acts, topics = parse.lexicon.acts, parse.lexicon.topics
    unknown = [word for word in parse.message.unexplained(parse.spans, clause) if not acts.is_approving(word)]
    if has_any(parse.question, parse.question_acts.asks_to_cancel):
        unknown = [word for word in unknown if not has_any(word, acts.asks_to_cancel)]
    if clause.act in ("yes", "small_talk") or (clause.act == "person" and offers_a_person(parse)):
        return True
    asks_for_more = clause.has_question_mark or acts.further_request.search(clause.words)
    if not unknown or (asks_for_more and not _asks_for_consent(parse)):
        return True
    if len(unknown) == 1 and has_cued_value(clause, parse):
        return True  # "yes, 2 people"
    wording = wording_of(parse.slots[parse.asking]) if parse.asking else ""
    asked = f"{parse.question} {fold(parse.node.message)} {wording}"
    return parse.stems(asked).issuperset(map(topics.stem, unknown))


def wants_a_change(parse: Parse, verdict: Verdict | None) -> bool:
    """At a confirmation, "no, I need to fix something" and "no, my income is higher" are not refusals."""
    acts, stored = parse.question_acts, parse.situation.slots
    answers = {name for name in stored if name in parse.slots and not parse.slots[name].type.is_consent}
    if not answers or acts.wrong.search(parse.question):
        return False
    if parse.message.complaints and not has_any(parse.question, acts.asks_if_right):
        return True
    if verdict != "no" or parse.asks_for_a_fact or (question_kind(parse) in ("undo", "extra") and not parse.spans):
        return False
    sentences, negation = parse.lexicon.sentences, parse.lexicon.acts.negation
    first, *others = parse.message.clauses
    after_the_no = replace(first, words=first.words.partition(" ")[2])  # "no I want it cheaper"
    for clause in (each for each in (after_the_no, *others) if not negation.search(each.words)):
        if parse.lexicon.acts.verdict(clause.words, "") or parse.message.is_small_talk(clause):
            continue
        is_wish = parse.lexicon.topics.wish.search(clause.words) and parse.stems(clause.words)
        if is_wish or sentences.request.search(clause.words) or (clause.is_question and not parse.intent):
            return True  # "no, can you make it cheaper?"
    labels = [label for label in parse.labels if parse.message.text_of(label) not in parse.question]
    named = [label for label in labels if label.slot in answers]
    quantities = [value for value in parse.values if value.kind != "enum"]
    statements = parse.message.without([*parse.message.questions, *parse.spans], shown=True)
    gives_a_name = any(
        parse.lexicon.acts.verdict(fold(each.text), "") is None
        for each in parse.lexicon.find_phrases(statements, "name")
    )
    return gives_a_name or any(not parse.message.clause_of(span).is_question for span in (*named, *quantities))
