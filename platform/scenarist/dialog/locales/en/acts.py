"""What people say in English about the conversation itself: stop, again, sorry, that is wrong."""

from scenarist.dialog.locales.en.verdicts import ASKS_FOR_A_FACT, CONSENT, NEGATORS, is_approving, verdict
from scenarist.dialog.locales.en.words import PLAIN
from scenarist.dialog.nlu.lexicon import ActWords
from scenarist.dialog.nlu.patterns import compiled, either, one_of, word_set

LEAD = one_of(
    word_set("""
    please pls yes yeah just ok okay no oh um well so sorry actually now then and hey ai bot assistant wait i i'd i'll
    we we'd let's lets want wanna need would like to you u can could will should must go ahead gonna going think have
    rather better kindly immediately nevermind never mind it's time me that's enough i'm am for oops whoops uh hmm lol
    do gotta needs help might nope nah alright on second thought
    """)
)
OBJECT = one_of(
    word_set("""
    it that this the my our your all everything whole entire current present last previous ongoing now right please
    immediately thanks thank you ai bot for me then here there a any about what you're are doing i said asked just
    request process processing task action job command input operation procedure function program application booking
    order reservation transaction form thing one chat conversation session working on with running talking applying at
    once altogether completely entirely quickly asap again happening going whatever is was told asking prior recent
    latest active activity work event entry instruction query question step mission sequence project to do gave
    """)
)
STOP = either(
    one_of(word_set("cancel cancle abort stop quit halt terminate abandon undo exit discontinue cease scrap scratch")),
    one_of(word_set("kill destroy nix disregard negate")),
    "withdraw(?= (?:my|the) (?:application|request))",
    "refrain from(?: carrying out| continuing)?",
    "(?:do not|don't|dont) (?:complete|finish|carry out|execute|run|do(?= (?:this|that|the) (?:process|task)))",
    "(?:shut|turn|switch) (?:off|down)",
    "call it off",
    "forget(?= about| it| that| this| the| every| what)",
    "drop(?= it| that| this| the)",
    "end(?= task| process| it| this| that| the| my)",
    "give up",
)
TALKING = (
    r"(?:talk|talking|chat|chatting|speak|speaking|conversation|(?:see|meet)ing you|see you again|catch(?:ing)? up"
    r"|conversing"
    r"|discussion)"
)
ENJOYED = r"(?:nice|good|great|pleasure|enjoy\w*|fun|lovely|glad|wonderful|pleasant|awesome|happy|loved?)"
ADDRESSED = one_of(
    PLAIN | word_set("ai bot assistant device friend buddy pal robot dear amigo later everyone help helping day today")
)
ASIDE = r"(?: (?:please|for now|then|now|thanks|thank you|for me|ai))*$"

ACTS = ActWords(
    verdict=verdict,
    hedge=compiled(
        r"\b(?:but|except|however|although|unless|only if|as long as|provided|instead|later|not yet|hold on|first)\b",
        r"^(?:so )?(?:once|when|assuming|providing|on condition|so long as|depending|pending|subject to)\b",
        r"^(?:oh )?yeah right$|\b(?:kidding|joking|jk|no one ever|in your dreams|dream on|you wish|fat chance)\b",
        r"\bwithout (?!(?:an?y? )?(?:doubt|question))|\bnothing$",
        r"(?<!see )(?<!know )(?<!me )(?<!out )(?<!check )\bif\b",
    ),
    objection=compiled(
        r"(?:\bnot|n't|\bnever) (?!wait|mind|a problem|(?:need|have|want) any\w* (?:else|more|other|changes))",
        r"\b(?:actually|rather|make (?:it|that))\b",
    ),
    further_request=compiled(
        r"^(?:(?:and|also|now|then|please|just) )*"
        r"(?:(?:i|we)(?:'d| would| also| just| will)* (?:need|want|like) (?:the|their|its|an?|some|to (?:find|have))"
        r"|(?:give|get|send|show|text|email) (?:me|us)|find out|provide|check|(?:can|could|will|would) (?:you|i))\b"
    ),
    is_approving=is_approving,
    polite_order=compiled(r"\b(?:can|could|will|would|shall) (?:you|u|we)\b"),
    unsure=compiled(
        r"\b(?:maybe|perhaps|possibly|probably|might|unsure|uncertain|undecided|depends|dunno|idk|either"
        r"|no (?:idea|clue)|not a clue|kind of$|sort of$)\b",
        r"(?:\bnot|n't|\bdont|\bcant|\bcannot)(?: \w+){0,2} "
        r"(?:sure|certain|know|say|tell|decide\w*|remember|confident|positive"
        r"|(?<!right )(?<!correct )(?<!the )answer)\b",
        r"(?<!'t )(?<!not )\bwait$|\b(?:hold on|hang on|could be|could go|yes (?:and|or) no|think about|to think"
        r"|let me (?:think|check|ask|see|look|read))\b",
    ),
    cancel=compiled(
        rf"^(?:{LEAD} ){{0,9}}(?:{STOP}|never ?mind|nvm)(?: {OBJECT}| {STOP}){{0,7}}$",
        rf"^(?:{OBJECT} ){{1,4}}(?:needs? to|has to|must|should|can) (?:stop|end|be (?:cancell?ed|stopped))$",
        rf"^(?:{LEAD} ){{0,4}}(?:don't|dont|do not|no longer) (?:want|wish) to (?:continue|apply|proceed|go on|do this)"
        rf"(?: {OBJECT}| any ?more){{0,4}}$",
        rf"^(?!.*\b(?:if|how|whether|when)\b).*\b(?:please|to|just|and|so) (?:cancel|abort)(?: {OBJECT}){{1,5}}$",
        rf"^(?:{LEAD} ){{1,5}}(?:it|this|that)(?: {OBJECT})? (?:to (?:stop|end|be )|)"
        rf"(?:cancell?ed|stopped|(?<=stop)|(?<=end))$",
        r"^i (?:don't|dont|do not) (?:want|need) (?:it|this|that) any ?more$",
        r"^i no longer (?:want|need) (?:it|this|that)$",
    ),
    end=compiled(
        r"\b(?:good ?-?bye+|(?:buh|bye)?-?bye+|farewell|adios|adieu|sayonara|ciao|au revoir|cheerio|too[dt]les|ttyl|cya"
        r"|gtg|g2g|hasta la vista|(?:signing|logging) (?:off|out)|peace out|s[ay]{1,3}onara|smell you later"
        r"|it's been (?:real|a pleasure|fun))\b"
        rf"(?: {ADDRESSED})*$",
        r"\b(?:see|catch|talk to|talk with|speak to|speak with|chat with) (?:you|ya|u) (?:later|soon|around|next \w+"
        r"|again|tomorrow)|^(?:i'll )?see (?:you|ya|u)$|^(?:talk|chat|speak) (?:soon|later)",
        r"^(?:laters?(?: \w*gat[eo]r| ai| dude| friend)?|peace|(?:best |kind )?regards|so long\b(?! as).*"
        r"|good ?night\b.*"
        r"|take (?:care|it easy)\b.*|end|the end)$|\b(?:until|till) (?:next time|we meet|later)",
        r"\bhave a (?:good|nice|great|wonderful|lovely) (?:one|day|night|evening|weekend)",
        rf"^(?:\S+ ){{0,5}}{ENJOYED}(?: (?:to|our|the|this|as always|we|could|got|getting|a|time|you|had))* {TALKING}\b"
        rf"(?! (?:about|points?|to (?!you)))",
        rf"\b(?:i|we)(?:'ve| have| got|'ve got| need| must| should| gotta| better|'d better| really)+(?: to)? "
        rf"(?:go|run|leave|get going|head out|be going)(?: but .*)?{ASIDE}|^(?:gotta|got to) (?:go|run)",
        rf"\b(?:i'm|im|i am|i'll be|we're|we are) "
        rf"(?:out of here|outta here|out|off|leaving|going(?= now)|done (?:here|(?:talking|chatting)(?: \w+ you)?)"
        rf"|heading (?:out|off|home)){ASIDE}",
        r"^(?:that's|that is|that will be|that'll be) all for (?:now|today)\b|\btime (?:for me )?to (?:go|leave)$",
        r"\b(?:was|been) (?:\w+ ){1,3}to (?:see|meet|hear from) you\b|\bend (?:the |this |our )?(?:chat|conversation)$",
    ),
    stop_word=compiled(rf"\b{STOP}|bye|never ?mind", TALKING, r"\b(?:later|go|day|night)\b"),
    asks_for_a_fact=ASKS_FOR_A_FACT,
    asks_for_consent=compiled(CONSENT),
    asks_if_right=compiled(r"\b(?:right|correct)\b"),
    carry_on=compiled(
        r"(?:\bnot|n't|\bdont|\bnever)(?: (?:want|wanna|mean|trying|going|to|say|said|ask))* "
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
        r"(?:n't|\bnot|\bdidnt)(?: quite)? (?:hear|catch|understand|get (?:that|it|what))\b"
        r"|\bi missed (?:that|what|it)\b|\brephrase\b",
        r"\bwhat (?:did you (?:just )?(?:say|ask|mention)|was (?:that|the (?:last|question))|you just \w+$)"
        r"|^(?:one more time|once more|come again|again|pardon(?: me)?|excuse me|huh|what|sorry what)(?: for me)?"
        r"(?: please)?$",
    ),
    puzzled=compiled(r"(?:sorry|eh|hm+|what)\?+"),
    asks_to_cancel=compiled(r"\bcancel"),
    about_the_question=compiled(
        r"\bwhy (?:do|are|would) you (?:ask|need|want)|\bwhat (?:should|do) i (?:write|put|say|type)|\bdo i have to\b"
    ),
    second_thought=compiled(r"\b(?:no|wait|sorry|i meant?|actually|make (?:it|that)|oops)\b"),
    skip=compiled(
        rf"^(?:{LEAD} ){{0,6}}(?:skip|pass|next(?: question)?$|move on|leave (?:it|that|this) (?:blank|empty|out))"
        rf"(?: {OBJECT}| question){{0,4}}$",
        r"\b(?:rather|prefer) not(?: to)?(?: (?:say|answer|tell|share|give)\b|$)"
        r"|\b(?:don't|do not) want to (?:say|answer|tell|share|give)|^(?:n/a|not applicable|no comment|no preference)$",
    ),
    nothing=compiled(
        r"^(?:no )?that(?:'s| is|'ll be| will be) (?:all|it)(?: thanks| thank you)?$",
        r"^(?:no )?(?:none|nothing|nil)(?: (?:at all|else|really|thanks|thank you|special|yet))*$",
        r"^(?:i|we) (?:have (?:none|no \w+)|(?:don't|dont|do not) (?:have|need|want) (?:one|any|an? \w+))$",
    ),
    none_of=word_set("no"),
    courtesies=word_set("please thanks"),
    small_talk=compiled(
        r"^(?:well |oh )?(?:hi+|hello+|hey+|hiya|heya|howdy|yo|hola|aloha|ahoy|bonjour|greetings"
        r"|good (?:morning|afternoon|evening|day)|wh?assup|sup)\b",
        r"\bhow(?:'s| is| are| have|s)? (?:you|ya|it going|things|everything|life|your day)\b|\bwhat'?s (?:up|new)$"
        r"|\b(?:nice|good) to (?:meet|see) you|\bweather\b",
        r"\b(?:thanks?|thx|ty|cheers|appreciated?|grateful|good job|well done|you're welcome)\b",
        r"^(?:just |please )?(?:wait|hold on|hang on|brb|(?:give me |wait )?(?:a|one) (?:sec|second|moment|minute|min))"
        r"(?: a (?:sec|second|moment|minute))?(?: please)?$|\blet me (?:check|see|look|find)",
    ),
    willing=compiled(
        r"^(?:i'm |i am )?ready$|^(?:let's |lets )?(?:start|begin|go|get started)$"
        r"|\b(?:i|we)(?:'d| would)? (?:want|like|need|wish) (?:to|an?)\b"
    ),
    choosing=compiled(
        r"\b(?:want|like|prefer|take|choose|pick|go (?:with|for)|give me|get me|make it|please|let's|i'll|rather)\b"
    ),
    change=compiled(
        r"\b(?:actually|instead|chang(?:e|ed|ing)|switch|update|correction|meant|i mean|rather|mistake|typo|oops|wrong"
        r"|make (?:it|that)|should be|second thoughts?|scratch that"
        r"|(?:move|raise|increase|lower|reduce) (?:it|that))\b",
        r"^(?:oh )?(?:no|nope|sorry|wait|not)\b|\d not \$?\d",
    ),
    amend=compiled(
        r"\b(?:i meant|i said|typo|correction|make that|oops|scratch that|second thoughts?|my (?:mistake|bad))\b",
        r"\b(?:actually,? make it|(?:change|switch|update) (?:it|that) to|no,? wait|wait,? no)\b",
        r"\bactually$|\binstead(?: please| thanks)?$|^(?:(?:oh|no|sorry|wait) )*(?:actually|wait|no)\b(?! (?:i|we)\b)",
    ),
    wrong=compiled(
        r"\b(?:wrong|incorrect|mistake|typo|misspel\w+|chang(?:e|ed|ing)|update|fix|edit|modify|redo|re-?enter"
        r"|correct (?:my|the|something)|different)\b",
        r"(?:\bnot|n't) (?:right|correct)\b",
    ),
    only_naming=compiled("(?:the|my)?(?: ?please)?"),
    keep=compiled(r"(?:\bnot|n't|\bno|\bnothing)(?: \w+){0,2} (?:chang|wrong|updat|fix|edit)|\bkeep\b"),
    negation=NEGATORS,
)
