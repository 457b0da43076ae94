"""How an English sentence shows what a number, a date or a time in it is about."""

from scenarist.dialog.locales.en.sentences import ORDERING
from scenarist.dialog.locales.en.words import NOT, PLAIN
from scenarist.dialog.nlu.lexicon import TopicWords
from scenarist.dialog.nlu.patterns import compiled, one_of, word_set

ANSWERING = word_set(
    """
    come comes coming came arrive arriving back home free available open able ready possible suit suits suited
    convenient ideal perfect nice lovely easier easiest earliest latest soonest early late sharp time day date slot spot
    morning afternoon evening night noon lunch lunchtime dinner week weekend month year next start starting happened
    occurred took scheduled hoping hope thinking planning looking look looks wanting wants needs reckon believe remember
    recall suppose sure know says said told altogether overall together each enough least most tops max more less number
    count piece pieces item items unit units up out over what how when which much many somewhere something sometime
    anytime wait oops typo correction plenty preference schedule wide bet final headcount saying asked got seen gimme
    booking bookings reservation reservations reserved booked appointment table tables made plan starts seated
    reschedule update interested keen fancy leaning towards considering ill
    openings vacancy vacancies using
    sound nicer handier doable chance availability fit seat seating squeeze accommodate anything join joining attend
    attending dine dining eating bringing
    down counting including way still very pretty quite it'll it'd that'll that'd
    """
)
PAYING = word_set(
    """
    cost costs price amount sum bill invoice receipt quote quoted estimate estimated charged charge pay paid owe spend
    spent budget afford worth tax plus apiece fix payment damage damages
    """
)
TELLING = rf"(?!{one_of(PLAIN | ANSWERING)}\b)\w+"
DOING = r"\b(?:i'm|im|i am|we're|we are) \w+ing(?=(?: for| about| around)? #)"
SUBJECT = r"\b(?:i|im|ive|we|s?hes?|they|it|its|there|my|our|his|her|their|your|is|was|are|were|has|have|had|got)\b"

TOPICS = TopicWords(
    stem=lambda word: word.removesuffix("'s").removesuffix("s").removesuffix("e")[:5],
    joint=compiled(r" (?:so|because|cause|but|and|though|as|then|if|when|-) "),
    answering=compiled(
        rf"\b(?:{one_of(ANSWERING)}|\w{{3,20}}ly)\b(?!')",
        r"(?:\b(?:will|would|should|can|could|might|gonna|(?:ought|going|like|love|want) to)|'ll|'d)"
        r" (?!like |love )\w+",  # the verb of a proposal: "I'll grab 5"
        r"(?<!\bmy )(?<!\bthe )(?<!\ba )\b(?:move|push|shift)\b",
        r"\b(?:(?:room|space)(?= for\b)|after all|under(?: the name)?(?: [a-z'-]+){1,2}$)",
        r"(?:^| )(?:there|it)(?:'s| is| are| was| were| will be)(?: just| only)? # \w+",  # "there were 2 trucks"
    ),
    answering_by_kind={"money": compiled(DOING, rf"\b{one_of(PAYING)}\b"), "integer": compiled(DOING)},
    subject=compiled(r"(\w+)(?:'s| is| are| was| were| will be)(?: about| around| only| just| at| on)? #"),
    occasion=compiled(
        r"\b(?:an?|the|my|our|your|his|her|their) ((?:\w+ )?\w+)(?=.*#)",
        r"^(\w+) (?=.*\b(?:at|on|by|until|till) #)",
        r"\bit(?:'ll|'d| will| might| may|'s going to|'s gonna) (\w+)",
    ),
    statement=compiled(
        SUBJECT,
        rf"^the [\w#]|\w \w+(?:s|ed) #|# {TELLING} \w+ \w",
        rf"\b{TELLING} (?:at|on|until|till) #",
    ),
    wish=compiled(
        r"\b(?:(?:want|like|love|prefer|need)(?! to )(?! # left)|wanna|please|let's|lets|looking|hoping"
        rf"|(?:want|like|love|prefer|need(?! to (?:get|leave|pick|go))) to (?!be )"
        rf"(?:{ORDERING}|see|buy|claim|dine|check)"
        r"|(?:i|we)(?:'ll| will) (?:take|have|get|do|go with|send|pay|order|book)|(?:can|could) (?:i|we|you|it))\b",
        r"\b(?:bookings?|reservations?|booked|reserved?)\b",
        r"^(?:(?:just|now|ok|okay|yes|no|actually|then) )?"
        r"(?:book|reserve|schedule|make|set|put|send|give|get|find|order|add|try|transfer|deliver|bring|sign)\b",
        r"^(?:on |at |about |around )?# (?:would|will|should|works?|at|on|according"
        r"|is (?!(?:my|our|an?|his|her|when)\b))",
    ),
    past=compiled(r"\b(?:had|got|did|bought|took|tried|used|ordered|went|saw|(?:was|were) (?:at|in|on))\b.*#"),
    not_a_count=compiled(
        r"\b(?:at|by|until|i'?m|i am|s?he's|s?he is|(?:i|s?he) was(?: going| doing)?)"
        r"(?: only| just| about)? #(?! of us)",
        r"# (?:years?|yrs?)[ -]old\b|\b(?:an?|out of) #$",
    ),
    not_in_use=compiled(
        r"\b(?:from|old|previous|former|your|was|called|tried|emailed|texted|wrote|rang)\b[^#]{0,24}#",
        r"# (?:is|was|has been|got) (?:\w+ ){0,2}"
        r"(?:disconnected|dead|old|closed|hacked|cancell?ed|deleted|off|yours?)\b",
        rf"# (?:\w*{NOT}|no longer|bounce\w*|called|texted|emailed)\b",
    ),
    another=compiled(
        r"\b(?:another|other|previous|last(?! (?:night|week|weekend|month|year)\b)) \w[\w' ]*#",
        # A part of the party, of which something else is said.
        r"# (?:of (?:us|them|\w+ \w+s)|people|persons?|guests?) (?:(?:is|was|were|(?:are|will be)(?! \w+ing)) "
        r"(?!coming|going|attending|fine|good|ok|right|correct|enough|there|here|dining|joining|in total"
        r"|at |on |seated|great|perfect)\w"
        r"|(?:uses?|can't|cannot|\w+n't|might)\b"
        r"|(?:has|have|needs?|wants?|prefers?|would like) "
        r"(?!to |(?:an? |the )?(?:table|seat|ticket|ride|cab|taxi|room|reservation|booking)))",
        r"^# (?:might|may|can't|cannot|\w+n't|needs?|has|uses?|cancell?ed|dropped|(?:is|are) \w+ing late)\b"
        r"(?! (?:work|do|be (?:fine|good|ok)))",
        r"\b(?:twice|double|times|(?:table|group|room|set)s of|partie?s of) #|# (?:at each|per) table",
        r"\b(?:he|she|they) (?:came|went|had|brought)\b.*#",
        r"\bit(?:'s| is) (?:already #|# (?:already|now|right now))|\b(?:have|has|had) # (?:in|left|on)\b"
        r"(?! \w+ (?:party|group))",
        r"\b(?:i|we)(?:'m|'re| am| are| have to)? work(?:ing)? (?:on |at |until |till |from )?#",
    ),
)
