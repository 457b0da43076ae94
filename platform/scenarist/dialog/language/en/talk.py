"""What people say in English about the conversation itself: yes and no, stop, again, sorry."""

import re

from scenarist.dialog.language.en.words import PLAIN
from scenarist.dialog.language.lexicon import Talk, Verdict
from scenarist.dialog.language.patterns import compiled, either, one_of, word_set

OPENER = r"(?:(?:oh|ah|um+|uh|hmm+|well|so|sorry|actually|hell|heck|please|wait) ){0,4}"
YES_WORD = re.compile(
    rf"{OPENER}(?:(?:y+e+s+|ye+a+h*|ya+h?|ye+h|y[eu]+p+|yessir|aye|sure|ok+(?:ay|ey|ie)?|okey[ -]?dokey|alright"
    rf"|all right|uh[ -]?huh|mm?-?hmm?"
    rf"|roger|10-4|ten[ -]four|no (?:problem|worries|doubt|objections?))\b(?!')|[yk]$|[👍👌✅✔☑🙆])"
)
NO_WORD = re.compile(
    rf"{OPENER}(?:(?:no+|nope+|na+h+|naw|nay|nuh[ -]?uh|uh[ -]uh|no way)\b(?!'| (?:one|idea|clue)\b)|n$|[👎❌🙅✋🚫])"
)
POSITIVE = word_set(
    """
    yes yeah yep yup correct right true accurate valid exact exactly precisely affirmative positive confirm confirmed
    confirming agree agreed agreeable accept accepted acceptable approve approved consent fine good great perfect
    perfectly excellent wonderful awesome fantastic terrific super lovely nice cool ideal brilliant splendid ok okay
    alright works work suits proceed continue fact factual proper sense case satisfied happy better spot bingo
    """
)
# These say yes alone, and only strengthen another word: "definitely not", "false for sure".
EMPHATIC = word_set("absolutely definitely certainly indeed sure surely totally course obviously gladly")
NEGATIVE = word_set(
    """
    wrong false incorrect inaccurate invalid untrue negative negatory disagree decline declined refuse reject rejected
    deny denied unacceptable erroneous mistaken lie bad nope nah
    """
)
NEGATORS = re.compile(r"\b(?:not|no|never|cannot|\w+n't|dont|isnt|cant|doesnt|wont)\b")
AROUND_A_VERDICT = PLAIN | word_set(
    """
    answer response reply statement information info details everything that'd that'll it'll it'd very quite much so
    completely entirely overwhelmingly most 100 percent % hard big afraid appears appear seem sound looks look happens
    turns out makes saying going thing what way heck hell possible likely assume feel know vote sir ma'am madam ahead
    terms conditions idea plan enough pretty truly clearly simply far actual still ever sounded got such though
    """
)
YES_IDIOM = compiled(
    r"^(?:(?:please|just|you can|let's|lets) )*(?:go ahead|go for it|go on|do it|do that|do so|book it|carry on"
    r"|sign me up|count me in|why not|by all means|you bet)"
    r"(?: (?:please|then|now|thanks|and \w+(?: it)?|with (?:it|that|the \w+)))*$",
    r"^(?:please do|i do|i am|i will|i would|i have|i did|it is|that is|we do|we are|will do|deal"
    r"|i'd (?:love|like) (?:to|that)|i'm in)(?: please| thanks| thank you)?$",
    r"\b(?:you(?:'ve| have)? (?:got|nailed) (?:it|that)|(?:that's|that is|thats|this is) (?:it|the one"
    r"|(?:exactly |just )?what i (?:want|need|said|meant|asked)\w*)|that(?:'ll| will| should| would) do)\b",
    r"^i (?:think|believe|guess|suppose) so$",
)
NO_IDIOM = compiled(
    r"^(?:please )?(?:do not|don't|dont)(?: do (?:it|that)| proceed| book it)?$",
    r"^(?:i|we|it|that)(?: (?:do|am|are|is|will|would|have|did) not|'m not|'re not"
    r"| (?:do|is|wo|would|have|did|are)n'?t)(?: want (?:to|it|that|this))?$",
    r"\b(?:not (?:happening|a chance|really|at all|quite|interested|that|now|today|this time|for me)"
    r"|(?:i'll|i will) pass|by no means|rather not)$|^never$",
)


def verdict(clause: str, question: str) -> Verdict | None:
    clause = clause.replace("'no", "no")
    says_yes = YES_WORD.match(clause)
    says_no = None if says_yes else NO_WORD.match(clause)
    opening = says_yes or says_no
    rest = _judgement(clause[opening.end() :].strip() if opening else clause)
    if opening and rest == ("no" if says_yes else "yes") and not (says_no and not _has_verb(clause)):
        return None
    return "yes" if says_yes else "no" if says_no else rest


def _has_verb(clause: str) -> bool:
    """ "No good" is a no, while "no, that's good" is anyone's guess."""
    return len(clause.split()) > 2


def _judgement(clause: str) -> Verdict | None:
    """For a clause that says nothing but whether something is so."""
    if NO_IDIOM.search(clause):
        return "no"
    negations = len(NEGATORS.findall(clause))
    if YES_IDIOM.search(clause) and (not negations or "why not" in clause):
        return "yes"
    words = set(re.findall(r"[\w'%]+", NEGATORS.sub("", clause)))
    if words - AROUND_A_VERDICT - POSITIVE - NEGATIVE - EMPHATIC:
        return None
    if words & NEGATIVE:
        return "no" if not negations or re.search(r"\bno\b", clause) else "yes" if "false" in words else None
    if negations:
        is_judgement = words & (POSITIVE | EMPHATIC | {"so", "it"}) or re.search(
            r"\b(?:no|not)\b(?: from me| is \w+ answer)?$|^no\b", clause
        )
        return "no" if is_judgement and (negations == 1 or not words & POSITIVE) else None
    is_thanks = re.search(
        r"\b(?:work|good|nice|great) (?:work|one|going)\b|^to |\bwork$(?<!ll work)(?<!ld work)", clause
    )
    return "yes" if words & (POSITIVE | EMPHATIC) and not is_thanks and words != {"case"} else None


LEAD = one_of(
    word_set("""
    please pls yes yeah just ok okay no oh um well so sorry actually now then and hey ai bot assistant wait i i'd
    i'll we we'd let's lets want wanna need would like to you u can could will should must go ahead gonna going
    think have rather better kindly immediately nevermind never mind it's time me that's enough i'm am for yes yeah
    """)
)
OBJECT = one_of(
    word_set("""
    it that this the my our your all everything whole entire current present last previous ongoing now right please
    immediately thanks thank you ai bot for me then here there a any about what you're are doing i said asked just
    request process processing task action job command input operation procedure function program application
    booking order reservation transaction form thing one chat conversation session working on with running talking
    applying at once
    """)
)
STOP = either(
    "cancel+", "cancle", "abort", "stop", "quit", "halt", "terminate", "abandon", "undo", "exit", "discontinue",
    "cease", "scrap", "scratch", "withdraw", "kill", "destroy", "nix", "disregard",
    "(?:shut|turn|switch|call)(?: it| this| that)? (?:off|down)", "forget(?= about| it| that| this| the| every)",
    "drop(?= it| that| this| the)", "end(?= it| this| that| the| my)", "give up",
)  # fmt: skip
TALKING = (
    r"(?:talk|talking|chat|chatting|speak|speaking|conversation|seeing you|see you again|catching up|conversing"
    r"|discussion)"
)
ENJOYED = r"(?:nice|good|great|pleasure|enjoy\w*|fun|lovely|glad|wonderful|pleasant|awesome|happy|loved?)"
ASIDE = r"(?: (?:please|for now|then|now|thanks|thank you|for me|ai))*$"

TALK = Talk(
    verdict=verdict,
    hedge=compiled(
        r"\b(?:but|except|however|although|unless|only if|as long as|provided|instead|later|not yet|hold on|first)\b",
        r"(?<!see )(?<!know )(?<!me )(?<!out )(?<!check )\bif\b",
    ),
    objection=compiled(r"(?:\bnot|n't|\bnever) (?!wait)", r"\b(?:actually|rather|make (?:it|that))\b"),
    polite_order=compiled(r"\b(?:can|could|will|would|shall) (?:you|u|we)\b"),
    unsure=compiled(
        r"\b(?:maybe|perhaps|possibly|probably|might|unsure|uncertain|undecided|depends|dunno|idk|either"
        r"|no (?:idea|clue)|not a clue|kind of$|sort of$)\b",
        r"(?:\bnot|n't|\bdont|\bcant|\bcannot)(?: \w+){0,2} "
        r"(?:sure|certain|know|say|tell|decide\w*|remember|confident|positive|answer)\b",
        r"(?<!'t )(?<!not )\bwait$|\b(?:hold on|hang on|could be|could go|yes (?:and|or) no|think about"
        r"|let me think)\b",
    ),
    cancel=compiled(
        rf"^(?:{LEAD} ){{0,9}}(?:{STOP}|never ?mind|nvm)(?: {OBJECT}){{0,7}}$",
        rf"^(?:{OBJECT} ){{1,4}}(?:needs? to|has to|must|should|can) (?:stop|end|be (?:cancell?ed|stopped))$",
        rf"^(?:{LEAD} ){{0,4}}(?:don't|dont|do not|no longer) (?:want|wish) to (?:continue|apply|proceed|go on|do this)"
        rf"(?: {OBJECT}| any ?more){{0,4}}$",
        r"^i (?:don't|dont|do not) (?:want|need) (?:it|this|that) any ?more$",
    ),
    end=compiled(
        r"\b(?:good ?-?bye+|(?:buh|bye)?-?bye+|farewell|adios|adieu|sayonara|ciao|au revoir|cheerio|too[dt]les|ttyl|cya"
        r"|gtg|g2g|hasta la vista|signing off|peace out)\b(?! (?:in|to my|mean))",
        r"\b(?:see|catch|talk to|talk with|speak to|speak with|chat with) (?:you|ya|u) (?:later|soon|around|next time"
        r"|again|tomorrow)|^(?:i'll )?see (?:you|ya|u)$|^(?:talk|chat|speak) (?:soon|later)",
        r"^(?:laters?(?: \w*gat[eo]r| ai| dude| friend)?|peace|(?:best |kind )?regards|so long|good ?night\b.*"
        r"|take (?:care|it easy)\b.*|end|the end)$|\b(?:until|till) (?:next time|we meet|later)",
        r"\bhave a (?:good|nice|great|wonderful|lovely) (?:one|day|night|evening|weekend)",
        rf"^(?:\S+ ){{0,5}}{ENJOYED}(?: (?:to|our|the|this|as always|we|could|got|getting|a|time|you|had))* {TALKING}\b"
        rf"(?! (?:about|points?|to (?!you)))",
        rf"\b(?:i|we)(?:'ve| have| got|'ve got| need| must| should| gotta| better|'d better| really)+(?: to)? "
        rf"(?:go|run|leave|get going|head out|be going)(?: but .*)?{ASIDE}|^(?:gotta|got to) (?:go|run)",
        rf"\b(?:i'm|im|i am|i'll be|we're|we are) "
        rf"(?:out of here|outta here|out|off|leaving|done(?: here| talking)?|finished|heading out){ASIDE}",
        rf"^(?:that's|that is|that will be|that'll be) all{ASIDE}",
    ),
    stop_word=compiled(rf"\b{STOP}|bye|never ?mind", TALKING, r"\b(?:later|go|day|night)\b"),
    asks_if_right=compiled(r"\b(?:right|correct)\b"),
    carry_on=compiled(
        r"(?:\bnot|n't|\bdont|\bnever)(?: (?:want|wanna|mean|trying|going|to|say|said|ask))* (?:cancel|stop|quit|end)",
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
        r"\bwhat (?:did you (?:just )?(?:say|ask|mention)|was (?:that|the (?:last|question))|you just)"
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
        r"^(?:no )?(?:none|nothing|nil)(?: (?:at all|else|really|thanks|thank you|special|yet))*$",
        r"^(?:i|we) (?:have (?:none|no \w+)|(?:don't|dont|do not) have (?:one|any|an? \w+))$",
    ),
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
        r"|make (?:it|that)|should be|second thoughts?|scratch that)\b",
        r"^(?:oh )?(?:no|nope|sorry|wait|not)\b",
    ),
    amend=compiled(r"\b(?:i meant|i said|typo|correction|make that)\b"),
    wrong=compiled(
        r"\b(?:wrong|incorrect|mistake|typo|misspel\w+|chang(?:e|ed|ing)|update|fix|edit|modify|redo|re-?enter"
        r"|correct (?:my|the|something)|different)\b",
        r"(?:\bnot|n't) (?:right|correct)\b",
    ),
    keep=compiled(r"(?:\bnot|n't|\bno|\bnothing)(?: \w+){0,2} (?:chang|wrong|updat|fix|edit)|\bkeep\b"),
    negation=NEGATORS,
)
