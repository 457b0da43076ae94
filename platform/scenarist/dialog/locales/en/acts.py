"""What people say in English about the conversation itself: stop, again, sorry, that is wrong."""

from scenarist.dialog.locales.en.facts import ASKS_FOR_A_FACT, CONSENTING
from scenarist.dialog.locales.en.talk import EXAMPLES, NEGATORS
from scenarist.dialog.locales.en.verdicts import is_approving, verdict
from scenarist.dialog.locales.en.words import NOT
from scenarist.dialog.nlu.lexicon import ActWords
from scenarist.dialog.nlu.patterns import compiled, each, either, listed, one_of, spelled, word_set

LEAD = one_of(
    word_set("""
    please pls yes yeah just ok okay no oh um well so sorry actually now then and hey wait i i'd i'll we we'd let's lets
    want wanna need would like to you u can could will should must go ahead gonna going think have rather better kindly
    nevermind never mind me i'm am for oops uh hmm do gotta might nope nah alright on second thought bot assistant ai
    """)
)
OBJECT = one_of(
    word_set("""
    it that this the my our your all everything whole entire current last previous now right please pls plz
    immediately thanks thx
    thank you for me then here there a any request process task action application booking order reservation
    transaction form thing one chat conversation session altogether completely again question what you're are doing
    i said asked just input entry command operation job present already table appointment
    """)
)
STOPS = listed("cancel, cancle, scrap, abort, stop, quit, halt, terminate, abandon, exit, discontinue, undo")
STOP = one_of(STOPS)
LEAVING = listed("bye*, goodbye*, buhbye, nevermind, never mind, later, go, night, talk*, chat*")

SAYING_NOTHING = either(
    "(?:all|i'?m|we'?re|i am|we are) (?:all )?(?:good|fine|set|ok)",
    "comes to mind|right now|to add|at this time|covers it",
    "(?:do not|don'?t) (?:think|believe)|(?:can|can'?t) think|no+|nope|nah|not|none|nothing",
    "i|we|i'?m|we'?re|am|are|is|that|that'?s|there'?s?|the|any(?:thing)?|think|know|aware|of|so|at|for|in",
    "moment|now|yet|really|much|else|more|other|further|special|specific|particular|extra",
    "um+|hm+|oh|thanks?|thx|you|though",
)

ACTS = ActWords(
    verdict=verdict,
    hedge=compiled(
        r"\b(?:but|except|however|although|unless|only if|as long as|provided|instead|later|not yet|hold on|first)\b",
        r"^(?:so )?(?:once|when|assuming|providing|on condition|so long as|depending|pending|subject to)\b",
        r"^(?:oh )?yeah right$|\b(?:kidding|joking|jk|no one ever|in your dreams|dream on|you wish|fat chance)\b",
        r"\bwithout (?!(?:an?y? )?(?:doubt|question))|\bnothing$|^\w+ about that$",
        r"(?<!see )(?<!know )(?<!me )(?<!out )(?<!check )\bif\b",
    ),
    objection=compiled(
        rf"(?:{NOT}|\bnever) (?!wait|mind|a problem|(?:need|have|want) any\w* (?:else|more|other|changes))",
        r"\b(?:actually|rather|make (?:it|that)(?! (?:quick|fast|snappy|so|happen)))\b",
    ),
    further_request=compiled(
        r"^(?:(?:and|also|now|then|please|just) )*"
        r"(?:(?:i|we)(?:'d| would| also| just| will)* (?:need|want|like) (?:the|their|its|an?|some|to (?:find|have))"
        r"|(?:give|get|send|show|text|email) (?:me|us)|find out|provide|check|(?:can|could|will|would) (?:you|i))\b"
    ),
    is_approving=is_approving,
    polite_order=[f"{verb} {who}" for verb in ("can", "could", "will", "would", "shall") for who in ("you", "u", "we")],
    unsure=compiled(
        r"\b(?:maybe|perhaps|possibly|probably|might|unsure|uncertain|undecided|depends|dunno|idk|either"
        r"|no (?:idea|clue)|not a clue|kind of$|sort of$)\b",
        rf"{NOT}(?: \w+){{0,2}} "
        r"(?:sure|certain|know|say|tell|decide\w*|remember|confident|positive"
        r"|(?<!right )(?<!correct )(?<!the )answer)\b",
        r"(?<!'t )(?<!cant )(?<!not )(?<!it can )\bwait$",
        r"\b(?:hold on|hang on|could be|could go|yes (?:and|or) no|think about|to think"
        r"|let me (?:think|check|ask|see|look|read))\b",
    ),
    act_of=EXAMPLES.act_of,
    cancel=compiled(
        r"^(?!.*\b(?:i|we) (?:just )?quit (?:my|our|that) )"  # the past tense, which looks the same
        rf"(?:{LEAD} ){{0,9}}(?:{STOP}|never ?mind|nvm)(?: {OBJECT}| {STOP}){{0,7}}$",
        rf"^(?!.*\b(?:if|how|whether|when)\b).*\b(?:please|to|just|and|so) (?:cancel|abort)(?: {OBJECT}){{1,5}}$",
    ),
    end=compiled(r"\b(?:good ?-?bye+|(?:bye)?-?bye+|farewell|goodnight)(?: \w+){0,3}$"),
    stop_words=(*(f"{word}*" for word in STOPS), *LEAVING),
    asks_for_a_fact=ASKS_FOR_A_FACT,
    asks_for_consent=[f"{word}*" for word in CONSENTING],
    same_as=compiled(
        r"\b(?:same|identical|ditto|use|myself|mine|for me|me$|my own)\b(?: (?:one|number|address|name|email))?",
        r"\b(?:above|before|earlier|previous|already|gave|given|one|number)\b(?<!^one)(?<!^number)",
    ),
    same_place=compiled(r"(?:the )?same "),
    asks_for_a_wish=listed("want, like, need, prefer, interested, help"),
    asks_for_trouble=listed("problem*, issue*, wrong, broken, fault*, trouble, hurt*, damage*, not working"),
    in_order=compiled(
        r"(?: \w+)??(?:(?:'s| is| are| seems?| looks?)(?: working)? (?:fine|ok|okay|good|alright)|(?: still)? works?)\b"
    ),
    asks_if_right=listed("right, correct"),
    carry_on=compiled(
        rf"(?:{NOT}|\bnever)(?: (?:want|wanna|mean|trying|going|to|say|said|ask))* "
        r"(?:cancel|stop|quit(?!e)|end)",
        r"^(?:let's |please )?(?:continue|keep going|carry on)$",
    ),
    restart=compiled(
        rf"^(?:{LEAD} ){{0,7}}(?:restart|reset|redo|(?:start|begin)(?: (?:it|this|all|everything))* "
        rf"(?:over|again|afresh|anew|from (?:scratch|the (?:beginning|start|top)))"
        rf"|(?:go )?back to the (?:beginning|start))(?: {OBJECT}| again| from scratch| from the beginning){{0,4}}$"
    ),
    repeat=compiled(
        r"\brepeat(?:ing|ed)?(?: (?:that|it|this|yourself|please|again|over|the (?:last )?question|what you .*|for me"
        r"|one more time))*$",
        r"\b(?:say|said|ask|tell me|phrase|read|run)\b(?: \w+){0,5} (?:again|over|once more|one more time)"
        r"(?: please)?$",
        rf"{NOT}(?: quite)? (?:hear|catch|understand|get (?:that|it|what))\b"
        r"|\bi missed (?:that|what|it)\b|\brephrase\b",
        r"\bwhat (?:did you (?:just )?(?:say|ask|mention)|was (?:that|the (?:last|question))|you just \w+$)"
        r"|^(?:one more time|once more|come again|again|pardon(?: me)?|excuse me|huh|what|sorry what)(?: for me)?"
        r"(?: please)?$",
    ),
    puzzled=word_set("sorry eh hm hmm hmmm what"),
    asks_to_cancel=("cancel*",),
    about_the_question=compiled(
        r"\bwhy (?:do|are|would) you (?:ask|need|want)|\bwhat (?:should|do) i (?:write|put|say|type)|\bdo i have to\b",
        r"^(?:can|may|should) i (?:just )?(?:send|upload|attach) (?:you )?(?:an? |some )?(?:photo|pic|video|voice)",
    ),
    hesitation=compiled(r"^(?:oh|ah|ugh|um|uh|hm+|whoops|(?:hang|hold) on|it'?s spel\w+)\b"),
    swaps=each(
        r"(?:\bnot|n't) (?P<old>[^,;]{1,40}?)(?:[,;.] ?|,? (?=but |it's |it is |i meant? ))(?P<new>.{1,60})$",
        r"^(?P<new>.{1,80}?),? (?:not|instead of|rather than) (?P<old>.{1,40})$",
        r"\b(?:change|replace|switch|swap) (?P<old>.{1,40}?) (?:to|with|for) (?P<new>.{1,40})$",
        r"^(?P<old>.{1,60}?) should (?:be|have been) (?P<new>.{1,40})$",
    ),
    second_thought=compiled(
        r"\b(?:no|wait|sorry|i meant?|actually|make (?:it|that)|oops|chang\w+|now|prefer|rather)\b.*#",
        r"\b(?:so|(?:booking|reservation|appointment|table) to) #|#.{0,20} (?:instead(?! of)|now)\b",
    ),
    part_names=spelled(
        {
            ("person_name", 0): "first name|given name",
            ("person_name", -1): "last name|family name|surname",
            ("address", 0): "house number|street number|building number",
            ("phone", -1): "last four digits|last 4 digits|last digit|last two digits|last three digits",
        }
    ),
    skip=compiled(
        rf"^(?:{LEAD} ){{0,6}}(?:skip|pass|next(?: question)?$|move on|leave (?:it|that|this) (?:blank|empty|out))"
        rf"(?: {OBJECT}| question){{0,4}}$",
        r"\b(?:rather|prefer) not(?: to)?(?: (?:say|answer|tell|share|give)\b|$)"
        r"|\b(?:don'?t|do not) want to (?:say|answer|tell|share|give)|^(?:n/a|not applicable|no comment)$",
    ),
    nothing=compiled(
        r"^(?:no )?that(?:'s| is|'ll be| will be) (?:all|it)(?: thanks| thank you)?$",
        r"^(?:no )?(?:none|nothing|nil|nobody|no one)"
        r"(?: (?:at all|else|really|thanks|thank you|special|yet|at the moment|(?:right|for) now|currently))*$",
        r"^(?:(?:i|we) )?(?:have (?:none|no \w+)|(?:don't|dont|do not) (?:have|need|want) (?:one|any|an? \w+))$",
    ),
    adds_nothing=compiled(rf"(?<!\S){SAYING_NOTHING}(?!\S)"),
    declining=compiled(NEGATORS.pattern, r"\b(?:nope|nah|none|nothing|covers it)\b"),
    later=listed("later, afterwards, another time, tomorrow"),
    none_of=word_set("no"),
    courtesies=word_set("please thanks"),
    small_talk=compiled(
        r"^(?:well |oh )?(?:hi+|hello+|hey+|hiya|howdy|yo|greetings|good (?:morning|afternoon|evening|day))\b",
        r"\b(?:thanks?|thx|ty|cheers|appreciated?|grateful)\b",
    ),
    willing=compiled(
        r"^(?:i'm |i am )?ready$|^(?:let's |lets )?(?:start|begin|go|get started)$"
        r"|\b(?:i|we)(?:'d| would)? (?:want|like|need|wish) (?:to|an?)\b"
    ),
    choosing=compiled(
        r"\b(?:want|like|love to|prefer|take|choose|pick|go (?:with|for)|give me|get me|make it|please"
        r"|let's|i'll|rather)\b"
    ),
    change=compiled(
        r"\b(?:actually|instead|chang(?:e|ed|ing)|switch|swap|update|(?:up|down)grade|correction"
        r"|meant|i mean|rather|mistake|typo|oops"
        r"|wrong|mistyped|misspel\w+|my bad|after all|(?:correct|fix) (?:my|the)"
        r"|make (?:it|that)|should (?:be|say|read|have been)|second thoughts?|scratch that"
        r"|(?:move|push|shift|reschedule|raise|increase|lower|reduce) (?:it|that|my|our|us|me))\b",
        r"^(?:[oa]h )?(?:no|nope|nah|sorry|sry|soz|wait|not)\b|\d not \$?\d",
    ),
    amend=compiled(
        r"\b(?:i meant|i said|(?<=it )should (?:be|have been)|typo|correction"
        r"|^should (?:be|have been)(?! \w+(?:ed|ing|ne) \w)"
        r"|make that|oops|scratch that|second thoughts?|my (?:mistake|bad))\b",
        r"\b(?:actually,? make it|(?:change|switch|update) (?:it|that) to|no,? wait|wait,? no)\b",
        r"\bactually$|\binstead(?: please| thanks)?$|^(?:(?:oh|no|sorry|wait) )*(?:actually|wait|no)\b(?! (?:i|we)\b)",
    ),
    wrong=compiled(
        r"\b(?:wrong|incorrect|mistake|typo|misspel\w+|chang(?:e|ed|ing)|update|fix|edit|modify|redo|re-?enter"
        r"|correct (?:my|the|something)|different)\b",
        rf"{NOT} (?:right|correct|my)\b",
    ),
    only_naming=frozenset({"", "the", "my", "please", "the please", "my please"}),
    keep=compiled(rf"(?:{NOT}|\bno|\bnothing)(?: \w+){{0,2}} (?:chang|wrong|updat|fix|edit)|\bkeep\b"),
    negation=NEGATORS,
)
