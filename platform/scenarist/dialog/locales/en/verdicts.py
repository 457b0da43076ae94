"""Yes and no in English."""

import re

from scenarist.dialog.locales.en.facts import ASKS_FOR_A_FACT, is_only_satisfied, restated
from scenarist.dialog.locales.en.talk import EXAMPLES, NEGATORS
from scenarist.dialog.locales.en.words import COMMON, PLAIN
from scenarist.dialog.nlu.lexicon import Verdict
from scenarist.dialog.nlu.patterns import compiled, has_any, listed, word_set

OPENER = r"(?:(?:o+h+|ah+|um+|uh|hmm+|omg|well|so|sorry|actually|hell|heck|please|wait) ){0,4}"
YES_WORD = re.compile(
    rf"{OPENER}(?:(?:y+e+s+|ye+a+h*|ya+h?|ye+h|y[eu]+p+|yessir|aye|sure|ok+(?:ay|ey|ie)?|ok(?:ey|ie)[ -]?dok(?:ey|ie)"
    rf"|alrighty?|righto|aight|all right|uh[ -]?huh|mm?-?hmm?"
    rf"|roger|no (?:problem|worries|doubt|objections?))\b(?!')|[yk]$|100 ?%$|[👍👌✅✔☑🙆])"
)
NO_NOUN = "(?:one|idea|clue|rush|hurry|pressure|stress|sweat|harm|kidding|joke|wonder|offen[cs]e|biggie|matter)"
"""After these, "no" is a part of a set phrase."""
NO_WORD = re.compile(
    rf"{OPENER}(?:(?:no+|nope+|na+h+|naw|nay|nuh[ -]?uh|uh[ -]uh|no way)\b(?!'| {NO_NOUN}\b)|n$|[👎❌🙅✋🚫])"
)
POSITIVE = word_set(
    """
    yes yeah yep yup correct right true accurate valid exact exactly precisely affirmative positive confirm confirmed
    confirming agree agreed agreeable accept accepted acceptable approve approved consent fine good great perfect
    perfectly excellent wonderful awesome fantastic terrific super lovely nice cool ideal brilliant splendid ok okay
    alright works work suits proceed continue fact factual proper sense case satisfied happy better spot bingo
    facts truth truthful correctly affirm affirmed concur checks suitable legit
    """
)
# These say yes alone, and only strengthen another word: "definitely not", "false for sure".
EMPHATIC = word_set("absolutely definitely certainly indeed sure surely totally course obviously gladly")
NEGATIVE = word_set(
    """
    wrong false incorrect inaccurate invalid untrue negative disagree decline declined refuse reject rejected
    deny denied unacceptable erroneous mistaken lie bad nope nah nada doubt
    """
)
AROUND_A_VERDICT = PLAIN | word_set(
    """
    answer response reply statement information info details everything that'd that'll it'll it'd very quite much so
    completely entirely overwhelmingly most 100 percent % hard big fat afraid
    appears appear seem sound looks look happens
    turns out makes saying going thing what way heck hell possible likely assume feel know vote sir ma'am madam ahead
    terms conditions idea plan enough pretty truly clearly simply far actual still ever sounded got such though
    question telling tell told stated given gave final belief opinion thinking understand understanding suspect reckon
    figure certain fully highly incredibly extremely absolute complete total definite resounding firm wholeheartedly
    honestly unfortunately sadly anymore respond answering thankfully luckily went claim assumption choice ill
    """
)
SAYS_NO = compiled(
    r"\b(?:no|not)(?: from me| (?:is|would be) \w+ (?:answer|response)| to (?:that|this))?$", r"^no\b(?! one)"
)
NO_OBJECTION = compiled(
    r"\b(?:no|not an?) (?:problem|worries|issue|objection|doubt|change)s?\b|\b(?:don'?t|do not) mind\b|\bcan'?t wait\b"
)
NOT_WRONG = listed("not false, not wrong, not incorrect, not untrue")
# Praise for the bot, and other clauses that only happen to hold a positive word.
NO_ANSWER = compiled(
    r"\b(?:good|nice|great) (?:work|one|going|question)\b|^to |(?<!ll)(?<!ld) work$|\b(?:in|any) case\b",
    r"\bright now\b|\bwhat$",
    r"\b(?:you(?:'re| are| were|'ve been| have been| did)|your (?:answer|response|reply) \w+)"
    r"(?: so| very| really| the)? (?!right|correct|spot|exactly|absolutely|indeed|definitely|totally)",
    r"\b(?:happy|satisfied) (?:with your|you|to (?!proceed|continue))",
)
NOTHING_MORE = (
    *(f"{that} {end} " for that in listed("that's, that is, that will be, that'll be") for end in ("all", "it")),
    *("nothing ", "i'm good ", "i'm fine ", "i'm done "),
)

DOING_FINE = compiled(r"^(?:i'm|im|i am|we're|we are) (?:all )?(?:fine|good|ok|okay|alright)(?: thanks| thank you)?$")
ORDER = r"^(?!(?:is|are|was|were|has|have|does|did|do)\b)(\w+) (?:the|this|your|it)\b"
"""A question that is only its verb and object: "Submit the return?"."""
ASKED_VERB = compiled(r"\b(?:shall|should|can|may|do|did) (?:i|we|you) (?:(?:want|like|wish) (?:me )?to )?(\w+)", ORDER)
APPROVING = (AROUND_A_VERDICT | POSITIVE | EMPHATIC) | word_set(
    """
    yessir aye okey dokey roger problem problems worries doubt objection objections why without sign count means bet
    deal nailed spot order submit file lodge finish send save store place process finalize finalise complete carry
    authorize authorise allow permission read understood checked reviewed looked matches help helping helpful lot lots
    bunch appreciate appreciated cheers job lock covers done don't mind looking issue issues free money data records
    keeping storing keep forward wait can't nothing else more change changes needed asked described listed above every
    detail up away soon asap set ready glad pleased delighted comfortable fair reasonable booking reservation reserve
    appointment application request transaction transfer payment purchase alot see day huh wrong false incorrect untrue
    convenient amazing beautiful neat sweet lol haha buddy friend mate man dear boss chief captain bro dude pal guys
    hurry quick quickly fast immediately straight straightaway already finally urgent urgently rush god goodness sake
    naturally fab fabulous omg ooh cant dont
    ty tysm mm time stuff last dokie doke everything's obvs defo def totes yay hooray woohoo super much many million
    """
)


def is_approving(word: str) -> bool:
    return word in APPROVING or YES_WORD.fullmatch(word) is not None


def verdict(clause: str, question: str) -> Verdict | None:
    is_a_fact = ASKS_FOR_A_FACT.search(question) is not None
    if is_a_fact and is_only_satisfied(clause, question):
        is_a_no = NO_WORD.match(clause) and not YES_WORD.match(clause) and re.search(r"\bany", question)
        return "no" if is_a_no else None  # "nope, all good"
    if DOING_FINE.search(clause):
        return None
    if echoed := _echo(clause, question) or (restated(clause, question) if is_a_fact else None):
        return echoed
    if re.search(r"\b(?:else|more)\b", question) and f"{clause} ".startswith(NOTHING_MORE):
        return "no"
    says_yes = YES_WORD.match(clause)
    opening = says_yes or NO_WORD.match(clause)
    rest = clause[opening.end() :].strip() if opening else clause
    judged = _judgement(rest)
    if opening and rest.count(" ") > 1 and _is_another_subject(opening[0], rest, question):
        return None
    if says_yes:
        is_denied = judged is None and NEGATORS.search(NO_OBJECTION.sub("", rest))  # "ok do not store it"
        return None if judged == "no" or is_denied else "yes"
    if opening and DOING_FINE.search(rest):
        return "no"
    if opening:  # "no good" is a no, while "no, that's good" is anyone's guess
        return None if judged == "yes" and " " in rest else "no"
    return judged


def _is_another_subject(opening: str, rest: str, question: str) -> bool:
    """These words open other sentences too: "no sugar in mine", "sure would like a drink"."""
    first = rest.split()[0]
    is_known = first in COMMON | AROUND_A_VERDICT | POSITIVE | NEGATIVE | EMPHATIC or first in question
    return (opening in ("no", "ok") and not is_known) or (opening == "sure" and first in ("would", "could", "wish"))


def _echo(clause: str, question: str) -> Verdict | None:
    """An answer in the question's own words: "submit it", "I don't have insurance", "nobody was"."""
    asked = set(re.findall(r"[\w']+", question)) | {"it", "any", "one", "please", "was", "is", "did"}
    if (nobody := re.match(r"(?:nobody|no one)\b(.*)", clause)) and re.search(r"\bany(?:one|body)\b", question):
        return "no" if (asked | {"got", "hurt", "injured", "thankfully"}).issuperset(nobody[1].split()) else None
    if (so := re.fullmatch(r"(?:it|there|they) (\w+)", clause)) and re.match(rf"{so[1]} (?:it|there|they)\b", question):
        return None if NEGATORS.search(question) else "yes"  # "it was"
    verb = ASKED_VERB.search(question)
    said = re.fullmatch(r"(?:please |i |we )?(don't |dont |do not |didn't )?(\w+)(.*)", clause)
    if (
        verb
        and said
        and said[2] == verb[verb.lastindex or 0]
        and asked.issuperset(said[3].split())
        and not NEGATORS.search(question)
    ):
        return "no" if said[1] else "yes"
    return None


def _judgement(clause: str) -> Verdict | None:
    """For a clause that says nothing but whether something is so."""
    if (act := EXAMPLES.act_of(clause)) in ("yes", "no"):
        return "yes" if act == "yes" else "no"
    if NO_OBJECTION.fullmatch(clause.removeprefix("i ")):
        return "yes"
    negations = len(NEGATORS.findall(clause))
    words = set(re.findall(r"[\w'%]+", NEGATORS.sub("", clause)))
    if words - AROUND_A_VERDICT - POSITIVE - NEGATIVE - EMPHATIC or "if" in words or clause.endswith("my bad"):
        return None
    if has_any(clause.replace("n't", " not"), NOT_WRONG):
        return "yes" if negations == 1 else None
    if words & NEGATIVE:
        return "no" if not negations or words & POSITIVE or re.search(r"\bno\b", clause) else None
    if negations:
        is_judgement = words & (POSITIVE | EMPHATIC | {"so", "it"}) or SAYS_NO.search(clause)
        return "no" if is_judgement and (negations == 1 or not words & POSITIVE) else None
    return "yes" if words & (POSITIVE | EMPHATIC) and not NO_ANSWER.search(clause) else None
