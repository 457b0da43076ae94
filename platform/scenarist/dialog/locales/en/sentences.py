"""How English sentences are built: clauses, questions and negation."""

from scenarist.dialog.locales.en.names import is_everyday
from scenarist.dialog.locales.en.words import COMMON, HEADS, NAME_PARTS, NOT, PLAIN
from scenarist.dialog.nlu.lexicon import Neighbour, SentenceWords
from scenarist.dialog.nlu.patterns import compiled, listed, one_of, word_set

AFTER_A_VALUE = """
    per each every annually yearly monthly weekly gross net sharp ish available possible suits today tomorrow tonight
    next before after over under yesterday counting including altogether tops max inside outside indoors outdoors
    because
"""
DAYS = "tonite tmrw tmr tomoz monday tuesday wednesday thursday friday saturday sunday"
BARE = rf"(?![a-z\d%])(?! (?!{one_of([*PLAIN, *AFTER_A_VALUE.split(), *DAYS.split()])}\b)[a-z])"
"""No noun follows, which the number would be counting."""
COURTESY = r"(?:possible|you|i (?:can|could|may)|(?:\w+(?:'s| is| are)|theres?) |\w+ works|available|ok)"
WHEN = r"when(?! (?!(?:is|are|was|were|do|does|did|can|could|will|would|should|shall|may|am|exactly)\b)[^?]*$)"
"""With its subject next and no question mark, it sets a condition: "when pigs fly"."""
WH = rf"(?:what|{WHEN}|where|which|who|whose|why|how)(?:'?s)?\b(?! you(?: \w+){{1,2}} (?:is|was)\b)"
NEGATED = "(?:is|are|does|did|wo|ca)n'?t"
AUXILIARY = (
    r"(?:(?:is|are|was|were|am|does|did|should|shall|has) "
    r"(?!(?:fine|good|ok|okay|not|is|be|have been)\b)\w"
    rf"|(?:do|don't|have|can|could|will|would|may|must|{NEGATED}) (?:i|you|u|we|they|he|she|there)\b"
    rf"|(?:can|could|will|would|{NEGATED}) (?:it|that|this|the|my)\b)"
)
OPENER = r"^(?:(?:and|but|so|also|ok|okay|well|um|hey|wait|sorry|actually|then|please|first|btw),? ){0,4}"
ORDERING = (
    r"(?:be|book|make|change|switch|set|put|send|transfer|find|get|have|do|go|take|try|use|reserve|look|search|move"
    r"|update|correct|fix|push|pick|choose|check (?:in|for|my)|show me my|pull up|give me (?:an?|\d)|add|pay"
    r"|see (?:an?|my|dr|someone)"
    r"|visit|travel|depart|schedule|leave|come|sit|eat|stay|meet|order|increase|decrease|reduce|bring|arrive)\b"
)
"""What people ask to do when they make an arrangement."""
ADJECTIVES = word_set(
    """
    small medium large regular standard basic express cheap moderate expensive indoor outdoor single double hot iced red
    blue green yellow black white grey gray pink brown monthly annual yearly weekly personal business economy
    luxury premium shared
    """
)
"""A choice with such a name describes the noun after it: "a large pizza"."""
ABBREVIATIONS = "dr mr ms mrs st jr sr no inc ltd co apt ave rd mt jan feb mar apr aug sep sept oct nov dec"


PERIODS = {"daily": "day", "weekly": "week", "monthly": "month", "quarterly": "quarter", "yearly": "year"}
PERIODS |= {"annual": "year", "annually": "year"}


def inflections(name: str) -> list[str]:
    """A choice of how often can be said with its period: "every month"."""
    period = PERIODS.get(name.lower())
    return [f"{how} {period}" for how in ("every", "each", "per", "once a", "once per")] if period else []


def may_extend(neighbour: Neighbour) -> bool:
    word = neighbour.word.lower()
    if neighbour.has_capital and neighbour.kind == "enum":
        if neighbour.comes_first and neighbour.value.split()[0] in AFTER_A_VALUE.split():
            return False  # "to Ann Lee every month"
        return word.partition("'")[0] not in ("i", "please", "thanks")
    if neighbour.value in ADJECTIVES and not neighbour.comes_first:
        return False
    if neighbour.kind != "enum" and not neighbour.comes_first:
        return not is_everyday(word)  # "4pm pickup"
    is_known = word in COMMON or word in HEADS or word in AFTER_A_VALUE.split() or word.endswith("ly")
    return not is_known or (NAME_PARTS.get(word) == "first" if neighbour.comes_first else word == "city")


SENTENCES = SentenceWords(
    clause_break=compiled(
        r"[!?;…\n][!?.;\n ]*",
        "".join(rf"(?<!\b{word})" for word in ABBREVIATIONS.split() if word != "no")
        + rf"(?<!\b[a-z])\.+(?: |(?<=[a-z]{{2}}\.)(?=[a-z]+ )(?!(?:com|net|org|edu|gov|io|co|ai)\b)|(?={WH}))",
        r"(?<!\d)(?<!\d(?:st|nd|rd|th)), |, (?!(?:19|20)\d\d\b)",  # not inside "June 4, 1982"
        rf" (?=(?:and|but) (?:also )?(?:{WH}|{AUXILIARY}|please))",
        rf"(?:(?<=^yes)|(?<=^fine)|(?<=^ok)|(?<=^okay)|(?<=^yeah)|(?<=^no)|(?<=correct)|(?<=thanks)|(?<=great)"
        rf"|(?<=good)|(?<=^nah)|(?<=^naw)|(?<=^nope)|(?<=^y[eu]p)|(?<=^sure)) (?={WH}|{AUXILIARY})",
    ),
    question=compiled(
        rf"{OPENER}(?:(?:in|at|for|from|to) )?(?:{WH}|{AUXILIARY})",
        r"\b(?:tell me|let me know|(?:want|like|need) to know)\b(?!(?: \w+){0,3} my\b)"
        r"|\b(?:wonder(?:ing)?|explain|curious)\b",
        r"\b(?:how (?:much|many|long)|what|why)\b.*\?",
    ),
    request=compiled(
        rf"{OPENER}(?:how about|what about(?! the (?:fee|price|cost))|why not"
        rf"|how(?:'s| is| does) (?:\S+ ){{1,3}}(?:sound|work|look))",
        rf"{OPENER}(?:can|could|will|would|may|shall) (?:you|u|i|we|it) (?:please |just |also |maybe )?"
        rf"{ORDERING}"
        r"(?!.*\b(?:if|whether|later|afterwards)\b)",
        rf"{OPENER}(?:is it|would it be) (?:still )?(?:possible|too late|ok|okay|alright) to {ORDERING}"
        r"(?!.*\b(?:if|whether|later|afterwards)\b)",
    ),
    enquiry=compiled(
        r"\b(?:is|are|would|will)\b.*?(\S+)(?: still| be)* (?:available|free|possible|ok|okay|work)\b(?! of)",
        r"\b(?:(?:do|if) you have|have you got|is there|are there) (?:(?:\w+ ){0,3}?(\S+) )??(?:for|on|at|around)\b",
        r"\b(?:is|are) (?:available|free) (?:for|on|at|around)\b",
    ),
    fact_words=listed(
        "what*, when, where*, which, who*, why, how*, open, opens, opening, clos*, cost*, price*, fee*, today, now"
    ),
    dependent=compiled(r"^(?:for|about|with|if|regarding|as for|on|in|and|say|suppose)\b.*,$"),
    aside=compiled(
        r"\b(?:i'll|i will|let me|we'll) (?:tell you|let you know|get back|know|decide|ask|call you)\b|\bweather\b"
        r"|\b(?:give me|wait) \w+ (?:min|sec)|\bthanks a million",
        r"\b(?:already (?:have|has|got)|used to|last time|my (?:last|previous) \w+ was|i heard"
        r"|my (?:friend|wife|husband|brother|sister|colleague) (?:has|had|uses|earns|makes))\b",
    ),
    is_plain=PLAIN.__contains__,
    may_extend=may_extend,
    inflections=inflections,
    word_after=compiled(r"(?:'?s)?(?![^\W_])"),
    bare_after=compiled(BARE),
    noun_after=compiled(rf" (?!{one_of([*PLAIN, *AFTER_A_VALUE.split()])}\b|table|seat|appointment)[a-z]"),
    adverbs=listed("quickly, slowly, fast, asap, urgently"),
    remark_after=compiled(
        r"(?: \w+)? (?:is|was|seems|sounds|looks) (?:\w+ )?(?:expensive|pricey|bad|cold|slow|boring|noisy|out of)\b",
        r" (?:(?!prefer|need|want|request)[a-z]{3,20}ed|broke|came) \w",
    ),
    topic_after=compiled(
        r"(?: name)?(?: (?:is|was|should (?:be|say|read)|will be|would be|needs to be|to|as)\b:?|'s| ?[:=]) ?"
    ),
    label_gap=compiled(rf"(?:'s)?[ :=]{{0,3}}(?:{one_of(PLAIN - {'and', 'but', 'or', 'with'})} ){{0,4}}"),
    label_gap_after=compiled(r" (?:(?:is|was) )?for (?:the |my )?"),
    contrast=compiled(r"\b(?:but|though)\b"),
    label_aside=compiled(r" (?:included|excluded|inclusive)\b"),
    supposed=compiled(
        rf"(?:\bwould|'d)\b(?! like| love| prefer)[^.!?]*#[^.!?]*\bif (?!{COURTESY})",
        rf"#[^.!?]*\b(?:only if|unless|if (?:\w+ ){{1,2}}(?:\w*{NOT}|no)\b(?! (?:mind|too much|a problem)))",
        rf"\b(?:if (?:\w+ ){{0,2}}(?:\w*{NOT}|no)\b(?! (?:mind|too much|a problem))|otherwise|failing that)[^.!?]*#",
        r"\bif (?:i|we) [^.!?]*#[^.!?]*\b(?:when|how)\b|\b(?:when|how)\b[^.!?]*\bif (?:i|we) [^.!?]*#",
    ),
    row_between=listed("or, and, nor, /"),
    negated_before=compiled(
        rf"(?:{NOT}|\bnever|\binstead of|(?<!more )(?<!less )(?<!fewer )(?<!later )"
        r"(?<!earlier )\bthan|\bexcept|\b(?:apart|aside) from"
        r"|\b(?:any|every) ?\w+ but"
        r"|\bwithout|\bneither|\bnor|\bforget|\bcancel|\bscrap|\bremove|\bditch|\bhate)"
        r"(?: (?:want|need|like|do|be|make(?: it)?|come|really|think|a|an|the|my|on|at|in|for|from|to|go|with|use"
        r"|call|text|email|ring|mean|say|pick|choose|have|send(?: it)?|pay|book(?: it)?)){0,4} $",
        r"\b(?:busy|away|unavailable|out of town|(?:i'?m|we're|am|are|be) out"
        r"|on (?:holiday|vacation)(?= until| till)|not (?:free|available))"
        r"(?: on| at| until| till)? $",
        r"\b(?:was|is|were) no $|\b(?:nothing|none)(?: of \w+)?(?: is| was| are| were|'s) $",
        r"\bno (?:point|use|need) (?:in|for|of) (?:an? |the )?$",
        r"\b(?:chang|switch|mov(?!ing from))\w+ (?:\w+ ){0,3}from (?:the |my |an? )?$",
    ),
    negated_after=compiled(
        r"(?: \w+)? (?:(?:is|was|would be|seems) (?:not|no good|wrong|(?:a (?:bit|little) )?too)|isn'?t|wasn'?t"
        r"|(?:does|wo|will)(?:n'?t| not) (?:work|do|help))\b",
        r" (?:next time|another time|some other time)\b",
        r",? (?:i'm|i am|we're|we are) (?:working|busy|away)\b",
        r"(?: is|'s) (?:bad|out|no good|impossible|difficult|tricky)(?: for \w+)?(?![ \w])",
    ),
)
