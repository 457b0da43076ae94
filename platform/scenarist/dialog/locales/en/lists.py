"""How a list is changed in English."""

from scenarist.dialog.nlu.lists.words import ListWords
from scenarist.dialog.nlu.patterns import compiled, either, listed, one_of, word_set

UNITS = "one|two|three|four|five|six|seven|eight|nine"
NUMERAL = either(
    f"(?:twenty|thirty|forty|fifty)(?:[ -](?:{UNITS}))?",
    "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|zero",
    UNITS,
)
COUNTS = {"a": 1, "an": 1, "a single": 1, "a couple": 2, "a pair": 2, "half a dozen": 6, "a dozen": 12, "two dozen": 24}
COUNTS |= {"a half dozen": 6, "half dozen": 6, "couple": 2, "dozen": 12, "one dozen": 12}
MEASURE = either(
    "cups?|glass(?:es)?|bottles?|cans?|orders?|portions?|servings?|sides?|bags?|packs?|pints?|loaf|loaves",
    "pieces?|pcs?|slices?|box(?:es)?|bowls?|plates?|units?|pairs?|copies|copy|lots",
)
SIZE = r"""(?:"|(?:inch(?:es)?|in\.|cm|ml|l|lit(?:re|er)s?|oz|ounces?|g|kg|lbs?|percent|of us|people|persons)\b|%)"""
NOT = r"(?:(?:do|did|wo|would|does)n'?t|do not|did not|will not|no longer|never)"
TAKE_AWAY = "remove|delete|clear|empty|cancel|scrap|scratch|drop|forget|ditch|get rid of"
PRONOUN = "(?:it|that|them|those|this)"
OF_THE_LIST = rf"(?= (?:the|my|our|everything|{PRONOUN})\b)"
"""Without it, "double" is part of a name."""

LISTS = ListWords(
    quantity=compiled(
        rf"(?P<other>(?:\d+(?:\.\d+)?|\b{NUMERAL})[ -]?{SIZE}|(?<![^\s,])\d\d?[.)](?= (?:\n|\d|[a-z]))(?<![x\n] \d\.)"
        r"|(?<=\n )zero\b"
        r"|\b(?:that|this|the|which|last|first|other|no) one\b|\ba (?:bit|lot|little|moment|sec\w*|minute)\b)",
        r"(?P<part>\d+[./-]\d+|\b(?:half(?! (?:a )?dozen)(?: an?)?|a few|several)\b)",
        rf"(?:(?:\bx|[×*]|\btimes|\bqty:?) ?|\b)(?P<number>\d{{1,9}}|{one_of(COUNTS)}"
        rf"|{NUMERAL})(?: ?[x×])?\b(?: {MEASURE}\b)?(?: of\b)?",
    ),
    counts=COUNTS,
    multiple=compiled(
        rf"\b(?:double(?: up(?: on)?)?|triple|halve){OF_THE_LIST}", r"\b(?:twice|half) as (?:many|much)\b"
    ),
    factors={"double": 2, "twice": 2, "triple": 3, "halve": 0.5, "half": 0.5},
    whole_list=word_set("everything all whole entire order lot"),
    joiner=compiled(r"[,.!?;&/\n]|\+(?!(?:#|\d+)\W*$)|\b(?:and|n|plus|but|then|also|with)\b"),
    each=listed("each, both, apiece"),
    old_count=compiled(r"\b(?:not|instead of|rather than|from) #(?! ?\n)", r"\b(?:the|my) # ?\n"),
    in_all=listed("total, altogether, in all"),
    second_thought=listed("no, wait, actually, sorry, make, mean, rather, oops"),
    glued_before=compiled(r"\dx$"),
    glued_after=compiled(r"e?s\b|x\d"),
    plurals=("s", "es"),
    inflection=compiled(r"(?<=\w\w)(?:'s|ies|ie|es|[sye])$"),
    last_named=compiled(
        r"(?P<last>\b(?:the |that )?last (?:one|item|thing)\b)",
        r"(?<=\bmake )(?:that|it)(?= (?:an? )?\n)|(?<=\bswap )(?:that|it)\b",
        r"(?<=\bchange )(?:that|it)(?= to (?:an? )?\n)",
        r"(?:(?<=\bremove )|(?<=\bscratch )|(?<=\bundo )|(?<=\bdelete ))(?:that|it)\b(?! all)(?! ?\n)",
    ),
    keep=compiled(rf"\b(?:keep|{NOT} (?:remove|drop|cancel|change|take (?:off|out)))\b", r"\bis (?:fine|ok|okay)\b"),
    instead=compiled(r"\b(?:instead of|than|in place of|not)(?: the| my| #)? ?$"),
    set_to=compiled(r"\bto (?:just |only )?#|# (?:in )?total|\b(?:is|are|will be) (?:enough|plenty)\b|\bwill do\b"),
    remove=compiled(
        r"\b(?:remove|drop|delete|cancel|scratch|scrap|skip|lose|ditch|nix|axe|cut|strike|omit|exclude|undo|hold)\b",
        r"(?<!n't )(?<!nt )(?<!not )\bforget\b|\b(?:minus|without|less|fewer|reduce|decrease|lower|never ?mind|nvm)\b",
        r"\b(?:(?:take|leave|knock) (?:off|out|away)|get rid of|changed my mind (?:about|on)|no need for|pass on)\b",
        rf"\b{NOT} (?:really |actually |even )?(?:want|need|order(?:ed)?|ask(?:ed)? for|say|said|have|bother)\b",
        r" -#",
    ),
    none_of=compiled(r"\b(?:no(?: more)?|anything (?:but|except)) $"),
    more=compiled(
        r"\b(?:add|more|another|extra|additional|throw in|increase|forgot|(?:don'?t|do not) forget|a second)\b|\+#"
    ),
    change=compiled(r"\b(?:make|change|swap|switch|replace|exchange|update|set|should be|in total|meant?|instead)\b"),
    only=compiled(r"\b(?:only|just)\b"),
    want=compiled(r"\b(?:want|like|have|get|give|gimme|take|need|order|also|grab|reserve|pack|too|as well|plus)\b"),
    negation=compiled(r"n'?t\b(?<!\bwant)(?<![^o]nt)(?! forget)|\b(?:not|never|hate|allergic|dislike)\b"),
    restating=compiled(
        r"^\W*(?:no|nope|nah)[,.!]|^no \d|^(?:ok\W+)?so\b|\bi (?:said|meant|asked for|ordered|wanted)\b"
    ),
    agreeing=compiled(r"^\W*(?:yes|yeah|yep|yup|right|correct)\b(?!\W*(?:and|also|plus)\b)"),
    remove_apart=compiled(
        r"^ (?:was|were|is|are) (?:# |an? )?(?:mistake|accident|wrong)\b|^ by (?:mistake|accident)\b",
        r"^ (?:can|could|should|has to|have to|needs? to) (?:go|come off)\b(?! (?:with|in|on|to)\b)",
        r"^ (?:back )?(?:off|out|away|removed|cancell?ed)\b",
        rf"\b(?:(?:take|leave) {PRONOUN} (?:off|out|away)|(?:remove|drop|cancel|delete) {PRONOUN})\W*(?:please\W*)?$",
    ),
    of_something_else=compiled(
        r"\b(?:no|without|extra|more|less|hold the|minus the|with(?! (?:no|extra|more|less)\b)) (?P<thing>[a-z]+)"
    ),
    within=compiled(r"\b(?:on|in|off|from)(?: the| my| both| #)? $"),
    swap=compiled(
        r"% (?:out )?(?:to|for|with|into) (?:the |some )?(?:# )?@",
        r"\bmake (?:# )?(?:the |my |both )?(?:# )?%(?<!make # %) (?:# )?@",
    ),
    asking_for=compiled(
        r"\b(?:can|could|may) (?:i|we|you|u) (?:\w+[ -])?"
        r"(?:get|have|order|give|bring|do|grab|take|try|put|throw|send|buy|reserve|pack)\b",
        r"\b(?:how|what) about (?:an?|\d+|two|three|four|some)\b",
    ),
    filler=compiled(
        r"\b(?:actually|sorry|oh|wait|too|as well|anymore|after all|off|out|away|of|from|order|list|cart|basket)\b",
        r"\b(?:lemme|u|im|ill|id|up|down|everything|except|else|cheers|later|so far|oops|nah|back)\b",
    ),
    courtesy=compiled(
        r"\bfor (?:(?:the|my|our|a) )?(?:(?:little|older|younger) )?[a-z]+\b(?<!\bthe)(?<!free)",
        r"\b(?:to go|to (?:start|share|drink|eat)|take ?(?:away|out)|pick ?up|deliver(?:y|ed)?"
        r"|asap|quick(?:ly)?|usual)\b",
        r"\b(?:(?:'d|would) love|(?:would|will|'d|'ll) be \w+|(?:sounds?|looks?) (?:good|great|nice)|i guess|u[hm]+)\b",
        r"\b(?:send(?: over)?|bring|try|start(?: over| again)?|put|throw|chuck|ordering|hook|fancy|craving"
        r"|buy|bump|quantity|rather)\b",
        r"\b(?:in a (?:hurry|rush)|on second thoughts?|in (?:total|all)|total|altogether|wife|yo|mate|man"
        r"|guys|thx|pl[sz]|how|what|w)\b",
    ),
    manner=compiled(
        r"\b(?:(?:extra|very|not(?: too)?|less|more) )?(?:large|small|medium|regular|big|tall|grande|venti|xl|jumbo|hot"
        r"|cold|iced|warm(?:ed)?|spicy|mild|crispy|toasted|heated|sliced|rare|well done)\b(?: sized?| ones?)?",
        r"\d+(?:\.\d+)?[ -]?(?:\"|(?:inch(?:es)?|cm|ml|l|lit(?:re|er)s?|oz|ounces?|g|kg|lbs?)\b)",
    ),
    remark=compiled(
        r"\b(?:everything|off|back) \0",
        r"\b(?:was|were|had|already|yesterday|later|says?(?<!s say)|maybe|or|if(?! you| poss)|when|(?:last"
        r"|next) (?:time|week|night))\b(?! (?:hoping|wondering))",
        r"^\W*(?:i|we)(?:'ve)? (?:have|got)\b|\b(?:your|thinking|right\W*$)|\0 zero\b"
        r"|\b(?<!would )(?<!'d )(?<!\bid )(?<!d really )love\b",
        r"\0 (?:is|are)\b(?! (?:enough|plenty|fine|good|ok|all|it))|\b(?:i|we) (?:really |usually |always )?like\b",
    ),
    definite=compiled(r"\b(?:the|my|our) \0"),
    and_also=compiled(r"(?:\band|&|\b(?:swap|change|replace|switch) .* (?:to|for|with))(?: some| an?)? @\W*$"),
    between_names=compiled(r"[,;/&\n]|\b(?:and|also|plus|add|too|as well)\b"),
    reopen=compiled(
        r"\b(?:add|order|forgot) (?:some(?:thing| more)|more|another (?:item|thing)|one more thing"
        r"|to (?:it|(?:my|the) order))"
        r"(?: (?:else|more|items?|things?))?\W*(?:please\W*)?$"
    ),
    everything=compiled(
        r"\bstart (?:over|again|afresh) with\b",
        rf"\b(?:{TAKE_AWAY}) (?:everything(?<!cancel everything)|(?:it |them )?all\b(?<!cancel all)(?<!cancel it all)"
        r"(?! (?:of )?(?:the|my)\b| *$(?<= )))",
        r"\b(?:clear|empty) (?:the|my) (?:list|cart|basket|order)\b|\bcancel (?:everything|all)\W+(?:and|just|i)\b",
    ),
    all_but=compiled(
        rf"\b(?:{TAKE_AWAY}) (?:everything|all)(?: else)?,? (?:except|but|apart from|other than|besides)\b",
        rf"\bkeep\b.*%.*\b(?:{TAKE_AWAY}) (?:everything else|the rest)\b",
    ),
    done=compiled(
        r"\b(?:that|this)(?:'?s| is| was| will be|'?ll be|'?d be| would be| should be) (?:about )?(?:all|it|everything"
        r"|enough|the lot|(?:my|our|the) (?:whole |full )?order)\b(?: for (?:now|today|tonight|me|us))?",
        r"\b(?:nothing (?:else|more)|that(?:(?:'?ll| will| should| would) do| does)(?: it)?)\b(?: for (?:now|today))?",
        r"\b(?:i'?m|i am|we'?re|we are|all) (?:all )?(?:done|finished|set)\b(?: ordering)?",
    ),
    nothing_else=compiled(
        r"(?:(?:no|nope|nah|ok|okay|yes|please|i think|let'?s|go ahead and|(?:i'?m |we'?re )?ready to) )*"
        r"(?:done|finish(?:ed)?|no more|nothing|enough|check ?out|pay|order|continue|proceed|just (?:that|those|these)"
        r"|(?:(?:i|we|there) )?(?:(?:do|are|is|have|wo)(?:n'?t| not) (?:have |got |want |need |be )?"
        r"(?:any(?: ?more| others?|thing (?:else|more))?|more)|(?:have|want|need|are|is) no (?:more|others?))"
        r"|(?:place|submit|complete|confirm|finish|send) (?:(?:the|my|our) )?order"
        r"|(?:i'?m|we'?re|all|that'?s|looks)(?: all)? (?:good|fine|ok|okay))(?: (?:now|thanks|thank you|thx|please))*"
    ),
    next_page=compiled(
        r"(?:(?:can you |could you )?(?:show|see|list|give)(?: me)? |any |are there (?:any )?)?(?:some |the )?"
        r"(?:more|next|others?|rest)(?: (?:options|choices|times|dates|page|ones))?(?: please)?"
    ),
    whichever=listed("anyone, any one, anybody, any body, whoever, whichever, first available, next available"),
    earliest=compiled(
        r"\b(?:earliest|soonest|asap|as (?:soon|early) as (?:possible|you can)|first thing)\b(?: one\b)?",
        r"\b(?:first|next) (?:one )?(?:available|free|open)\b(?: one\b)?",
    ),
    latest=compiled(r"\b(?:latest|as late as (?:possible|you can)|last (?:available|free|open))\b(?: one\b)?"),
    from_then=listed("after, later than, or later, onward, onwards"),
    until_then=listed("before, earlier than, or earlier"),
    through=listed("and, to, till, until, -"),
    parts_of_day={
        ("06:00", "12:00"): listed("morning, mornings, before lunch"),
        ("11:30", "14:00"): listed("lunchtime, lunch time"),
        ("12:00", "18:00"): listed("afternoon, afternoons, after lunch"),
        ("17:00", "24:00"): listed("evening, evenings, night, after work"),
    },
    available=listed("""
        available, free, open, opening, openings, possible, slot, slots, time, times, appointment, appointments,
        anything, anytime, something, sometime, what's, whats, what, between
        """),
    either=listed("or, or else, or maybe, or at, or the, or some, or maybe at, or maybe the, or maybe some"),
    taking=listed("""
        book, reserve, come, take, works, suit, suits, fine, good, great, perfect, best, ideal, put me, see you,
        prefer, like, want, how about
        """),
    busy=listed("""
        until, till, busy, too, i have a, i have an, i have to, we have a, we have an, we have to, got a, got an,
        got to, i work, i finish, i leave, i start
        """),
)
