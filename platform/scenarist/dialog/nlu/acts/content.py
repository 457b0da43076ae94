"""Values, a yes or a no, and the author's intents, which can all come in one message."""

from scenarist.dialog.format.values import Refusal
from scenarist.dialog.nlu.acts.verdicts import offers_a_person, wants_a_change, yes_or_no
from scenarist.dialog.nlu.filling.candidates import Basis, SlotMatch, unmatched, unplaced
from scenarist.dialog.nlu.filling.outcome import fill, find_matches
from scenarist.dialog.nlu.filling.prose import asks_aside
from scenarist.dialog.nlu.interpretations import ANY_TEXT, DOUBTED, TYPED, Interpretation
from scenarist.dialog.nlu.parse import MatchedIntent, Parse
from scenarist.dialog.nlu.understanding import Understanding
from scenarist.dialog.slot_types import FREE_TEXT_TYPES, QUANTITY_TYPES

MOST_UNEXPLAINED = 5
"""With more words than this left over, a message may say something that the rules missed."""


def read_content(parse: Parse) -> Interpretation | None:
    matches = find_matches(parse)
    if not (heard := _understand(matches, parse)):
        return None
    stored = [match for match in matches if match.slot in heard.slots]
    is_change = heard.dialog_act == "correct"
    placed = [each.span for each in stored if each.span in parse.mentions or each.basis >= Basis.CUED or is_change]
    placed += [label for label in parse.labels if label.slot in heard.cleared]
    if parse.asked_type in FREE_TEXT_TYPES and parse.asking in heard.slots and not is_change:
        # To take "actually…" for a part of the answer is to leave it unexplained.
        cost = ANY_TEXT + parse.asks_to_change
    elif is_change and parse.asked_type in FREE_TEXT_TYPES and parse.asking in heard.options:
        cost = ANY_TEXT  # the doubtful answer may be no more than the correction's own words
    else:
        cost = TYPED if heard.slots or heard.cleared or (heard.intent and not heard.options) else DOUBTED
    return Interpretation(heard, cost, values=placed)


def is_settled(content: Interpretation, parse: Parse) -> bool:
    """Whether the message is one value, an address or a bare yes, which leaves nothing to be a command or a change."""
    if parse.asked_type in FREE_TEXT_TYPES:
        return _is_an_address(content.heard.slots.get(parse.asking or ""), parse) and not parse.says_change
    is_one_yes = content.heard.dialog_act == "affirm" and " " not in parse.message.text
    return parse.asking in content.heard.slots and (parse.is_one_value or (is_one_yes and parse.is_explained))


def _understand(matches: list[SlotMatch], parse: Parse) -> Understanding | None:
    message = parse.message
    is_statement = matches and (not message.questions or (parse.asks_for_prose and not asks_aside(parse)))
    is_answer = is_statement and _is_only_an_answer(matches, parse)
    if (intent := None if is_answer or not is_statement else parse.intent) is not None:
        matches, intent = _values_or_intent(matches, intent, parse)
    heard = fill(matches, parse)
    if parse.asking and parse.asks_yes_or_no and heard.dialog_act != "correct":
        verdict = yes_or_no(parse) or ("yes" if offers_a_person(parse) and message.doing("person") else None)
        if wants_a_change(parse, verdict):
            return Understanding(dialog_act="correct", sure=False)
        if verdict and not (verdict == "yes" and not parse.asks_for_a_fact and _has_stray_quantity(parse, matches)):
            heard.slots[parse.asking], heard.dialog_act = verdict, "affirm" if verdict == "yes" else "deny"
    if (message.questions or heard.dialog_act in (None, "inform")) and (
        intent := intent if is_statement else parse.intent
    ):
        heard.intent = intent.name
        heard.dialog_act = heard.dialog_act or ("question" if message.questions else None)
    if not (heard.intent or heard.dialog_act):
        return Understanding(dialog_act="correct", sure=False) if unplaced(parse, matches) else None
    is_long = message.text.count(" ") >= MOST_UNEXPLAINED
    is_wordy = is_long and len(message.unexplained([*parse.spans, *(each.span for each in matches)])) > MOST_UNEXPLAINED
    is_unanswered = message.questions and not parse.asks_for_prose
    heard.sure = not heard.options and (heard.intent is not None or not (is_wordy or is_unanswered))
    return heard


def _is_only_an_answer(matches: list[SlotMatch], parse: Parse) -> bool:
    """No word is left for an intent. Any other text could be one, but an address with a number in it is not."""
    cued = {each.slot: each.span for each in matches if each.basis >= Basis.CUED}
    if len(cued) > 1 and parse.asking in cued and not parse.message.unexplained([*parse.spans, *cued.values()]):
        return True
    if parse.asked_type not in FREE_TEXT_TYPES:
        return parse.asking is not None and parse.is_explained
    return matches[0].slot == parse.asking and _is_an_address(matches[0].reading, parse)


def _is_an_address(answer: object, parse: Parse) -> bool:
    is_numbered = bool(parse.mentions) and all(each.kind == "number" for each in parse.mentions)
    return parse.asked_type == "address" and is_numbered and answer == parse.message.shown


def _has_stray_quantity(parse: Parse, matches: list[SlotMatch]) -> bool:
    """In "okay, I need it at 4 pm" there is a change that no slot took, so the okay is no consent."""
    clauses = [parse.message.clause_of(each) for each in unmatched(parse, matches) if each.kind in QUANTITY_TYPES]
    return any(not clause.is_question and clause.words.count(" ") > 1 for clause in clauses)


def _values_or_intent(
    matches: list[SlotMatch], intent: MatchedIntent, parse: Parse
) -> tuple[list[SlotMatch], MatchedIntent | None]:
    """For a statement that reads as both."""
    kinds = {parse.slots[match.slot].value_type for match in matches}
    if kinds & FREE_TEXT_TYPES and any(match.slot == parse.asking and match.basis is Basis.ASKED for match in matches):
        if parse.asks_for_prose:
            intent_wins = intent.is_side_question and intent.is_confident
        else:
            is_doubtful = all(isinstance(match.reading, list | Refusal) for match in matches)
            intent_wins = is_doubtful or (
                intent.is_confident and not any(_is_unmistakable(match, parse) for match in matches)
            )
        return ([], intent) if intent_wins else (matches, None)
    if not intent.is_side_question:
        answers = parse.asking and (parse.is_explained or any(match.slot == parse.asking for match in matches))
        return matches, None if answers else intent
    # "Gold card fee" names a card without choosing it.
    only_names = kinds == {"enum"} and not parse.is_explained and not parse.message.says(parse.lexicon.acts.choosing)
    return ([], intent) if only_names else (matches, None)


def _is_unmistakable(match: SlotMatch, parse: Parse) -> bool:
    """It fits the author's pattern, or is a proper name: neither "Linda Park" nor "5 Park Lane" asks about parking."""
    if not isinstance(match.reading, str):
        return False
    return parse.slots[match.slot].pattern is not None or (" " in match.reading and match.reading.istitle())
