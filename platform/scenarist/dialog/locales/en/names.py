"""What speaks for a bare English phrase being the name of a person or of a company.

Any word can be a name, so these lists never refuse one. A phrase with nothing in its favour is confirmed first.
"""

import re
import unicodedata
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scenarist.dialog.locales.en.words import COMMON, PLAIN, TOPIC_NOUNS
from scenarist.dialog.nlu.patterns import listed, word_set

USUAL_NAMES = word_set(
    """
    aaron abby abdul abigail adam aditya adrian ahmad ahmed aiden aisha akira alan albert alberto alejandro alex
    alexa alexander alexandra alexis ali alice alicia alison allison alyssa amanda amber amelia amina amir amit amy ana
    ananya andre andrea andres andrew andy angela angie anil anita anjali ann anna anne annie anthony antonio april
    arjun arthur ashley audrey austin ava barbara barry becky bella ben benjamin beth betty beverly bill billy blake bob
    bobby bonnie brad bradley brandon brenda brett brian brittany brooke bruce bruno bryan caleb cameron camila carl
    carla carlos carmen carol caroline carolyn carrie casey catherine cathy chad charles charlie charlotte chelsea
    cheryl chloe chris christian christina christine christopher cindy claire clara claudia cody colin connor craig
    cynthia daisy dale dan dana daniel daniela danielle danny darren dave david dean debbie deborah deepak denise dennis
    derek diana diane diego dmitri dominic don donald donna doris dorothy doug douglas dylan ed eddie eduardo edward
    elaine eleanor elena eli elijah elizabeth ella ellen ellie emily emma eric erica erik erin esther ethan eva evan
    evelyn fatima felix fernando fiona frances francesca francisco frank fred gabriel gabriela gary gavin gemma george
    georgia gina giovanni giulia gloria gordon grace graham greg gregory hailey hana hannah hans harold harper harry
    hassan heather hector heidi helen henry hiroshi holly howard hugh hugo hussein ian ibrahim igor imran irene iris
    isaac isabel isabella ivan jack jackie jacob jacqueline jade jake jamal james jamie jan jane janet janice jared
    jasmine jason javier jay jean jeff jeffrey jen jenna jennifer jenny jeremy jerry jess jesse jessica jill jim jimmy
    jo joan joanna joanne joe joel john johnny jon jonathan jordan jorge jose joseph josh joshua joy joyce juan judith
    judy julia julian julie june justin karen karim karl kate katherine kathleen kathy katie kayla keith kelly ken kenji
    kenneth kevin khalid kim kimberly kristen kwame kyle lars larry laura lauren layla leah leila leo leon leslie liam
    lily linda lindsay lisa liz logan lori louis louise luca lucas lucia lucy luis luke lydia lynn madison maggie manuel
    marc marco marcus margaret maria marie marilyn mario marion mark marta martha martin mary mason mateo matt matthew
    max may maya meg megan mehmet mei melanie melissa mia michael michelle miguel mike mohamed mohammad mohammed molly
    monica morgan muhammad mustafa nadia nancy naomi natalia natalie natasha nate nathan neha neil nicholas nick nicolas
    nicole nikhil nina noah noor nora olga oliver olivia omar oscar owen pablo paige pam pamela pat patricia patrick
    paul paula pedro peggy penny pete peter phil philip phoebe pierre pooja priya rachel rafael rahul raj rajesh ralph
    randy ravi ray raymond rebecca ricardo richard rick rita rob robert roberto robin roger rohan ron ronald rosa rose
    ross roy ruby russell ruth ryan sally sam samantha samir samuel sandra sanjay sara sarah scott sean sebastian sergei
    sergio seth shannon sharon shawn sheila shirley simon sofia sonia sophia sophie stacy stanley stefan stella
    stephanie stephen steve steven stuart sue sunil susan suzanne sylvia tanya tara tariq taylor ted teresa terry theo
    theresa thomas tiffany tim timothy tina toby todd tom tommy tony tracy travis trevor tyler valerie vanessa veronica
    vicky victor victoria vijay vikram vincent vivian walter wayne wei wendy will william xavier yasmin yuki yusuf zach
    zachary zara zoe
    adams allen anderson bailey baker bennett brooks brown campbell carter chan chang chen cho choi clark cohen collins
    cooper cruz davies davis diaz doe edwards evans fernandez flores garcia gomez gonzalez gupta gutierrez harris
    hernandez huang hughes jackson johnson jones jung kang kaur khan kumar lee lewis li lim lin liu lopez martinez
    miller mitchell moore morales morris muller murphy nelson nguyen ortiz park parker patel perez peterson pham
    phillips ramirez ramos reyes richardson rivera roberts robinson rodriguez rogers rossi sanchez santos sato schmidt
    shah sharma silva singh smith stewart sullivan suzuki tanaka thompson torres tran turner walker wang watson williams
    wilson wong wright wu yang zhang
    """
)
WELL_KNOWN = word_set(
    """
    accenture acme adobe airbnb aldi amazon apple barclays boeing chase chevron cisco citi comcast costco cvs dell
    deloitte delta disney exxon facebook fedex ford google honda hsbc hyundai ibm ikea intel kpmg kroger lg lyft
    marriott mcdonalds meta microsoft nasa netflix nhs nike nvidia oracle paypal pepsi pfizer pwc safeway salesforce
    samsung shell siemens sony spotify starbucks stripe subway target tesco tesla toyota uber ups usps verizon walgreens
    walmart abbott adidas aetna airbus allstate amex anthem argos asda atlassian autodesk bayer bloomberg bosch canon
    capgemini caterpillar chipotle cigna cognizant contoso dropbox dunkin ebay ericsson expedia fidelity geico gitlab
    globex goldman hilton hitachi honeywell huawei humana hyatt infosys initech intuit kaiser kia kohls lego lenovo lidl
    linkedin lowes macys mastercard mckinsey medtronic merck moderna motorola nestle nintendo nissan nokia nordstrom
    novartis openai panasonic philips pinterest pixar publix qualcomm raytheon reddit roche sainsburys sephora shopify
    slack spacex toshiba twitter unilever vanguard visa vodafone volkswagen volvo wayfair wendys wipro yahoo zoom
    gap sears sprint staples
    freelance freelancer employed unemployed retired student army navy government
    """
)
BUSINESSES = word_set(
    """
    inc llc llp ltd plc gmbh co company group holdings partners associates sons bank insurance lab labs software systems
    solutions services consulting industries motors airlines logistics construction foods media studio studios agency
    university college school schools district hospital clinic council foundation express factory house depot kitchen
    cable wireless mobile motor steel oil farm farms press inn resort mall office restaurant bar shop salon gym club
    centre center church library museum airways railway railways bakery cafe diner grill hotel hotels market store
    stores pharmacy electric energy times
    """
)
ALSO_WORDS = word_set(
    """
    archer autumn barber basil bishop buck carpenter chuck clay cliff coral crystal dawn destiny drew duke earl eve
    faith fern finch fisher flora florence ford fox gale gene ginger glen grant gray harmony hazel herb holmes hunter
    ivy kit knight lance lane laurel marsh melody mercy miles misty moss myrtle olive page patience pearl
    pierce porter poppy potter prudence reed river rocky rod rosemary rusty sage sandy scarlet shepherd sky sterling
    summer tanner teddy trinity tucker violet wade ward warren weaver wells willow wolf woods
    amber april baker bill bob brown carol cooper daisy dean don frank grace holly iris jack jade jean joy june lily
    mark max may nick park pat penny ray rob robin rose ruby sue walker will
    """
)
WELL_KNOWN_PHRASES = listed(
    """
    best buy, burger king, capital one, dollar general, general electric, home depot, papa johns, pizza hut, state farm,
    taco bell, time warner, wells fargo, whole foods, american express, american eagle, circle k, coca cola,
    dairy queen,
    dollar tree, five guys, foot locker, general mills, jack in the box, john lewis, little caesars, marks and spencer,
    office depot, old navy, olive garden, red cross, red lobster, rite aid, royal mail, salvation army, southwest,
    under armour, western union
    """
)
OTHER_PLACES = listed(
    """
    america, usa, uk, uae, england, scotland, wales, holland, korea, turkey, hong kong, alabama, alaska, arizona,
    arkansas, california, colorado, connecticut, delaware, florida, hawaii, idaho, illinois, indiana, iowa, kansas,
    kentucky, louisiana, maine, maryland, massachusetts, michigan, minnesota, mississippi, missouri, nebraska, nevada,
    new hampshire, new jersey, new mexico, north carolina, south carolina, ohio, oklahoma, oregon, pennsylvania,
    tennessee, texas, utah, vermont, wisconsin, wyoming, ontario, quebec, atlanta, baltimore, boston, dallas, houston,
    las vegas, miami, nashville, philadelphia, portland, san diego, san francisco, seattle, montreal, ottawa,
    birmingham, edinburgh, glasgow, liverpool, manchester, barcelona, frankfurt, geneva, hamburg, munich, venice,
    beijing, osaka, busan, delhi, new delhi, mumbai, bangalore, hanoi, abu dhabi, cape town, rio
    """
)
"""Babel has the countries, and the cities that name a time zone."""
TITLES = word_set("mr mrs ms miss dr prof")
ABSTRACT_ENDINGS = ("ics", "ness", "tion", "ism", "ology", "graphy", "idity", "ility")
LONGEST_ACRONYM = 5
EVERYDAY = 500
"""How often the spelling dictionary has met a word. The names that it knows are rarer than this."""
NAMELIKE = 2000
"""Up to this count are the words that are mostly names, of people or of places: Elvis, Washington."""
RAREST_FORM, USUAL_FORM = 40, 14
"""How many times rarer than a verb its -ing form may be."""


def is_everyday(word: str) -> bool:
    return word in COMMON or word in _everyday_words()


def is_verb(word: str, *, mostly: bool = False) -> bool:
    """Whether it is often one. A noun such as "chicken" has an -ing form too, but a rare one."""
    counts = _everyday_words()
    doing = max(counts.get(f"{stem}ing", 0) for stem in (word.removesuffix("e"), word + word[-1]))
    return doing * (USUAL_FORM if mostly else RAREST_FORM) > counts.get(word, 0) > 0


def is_topic(word: str) -> bool:
    """Whether it is an abstract noun, as typed in lower case: "report", "playlist", "politics"."""
    noun = word if word.endswith(("ics", "ness", "news", "status")) else word.removesuffix("s")
    is_compound = any(noun[at:] in TOPIC_NOUNS for at in range(4, len(noun) - 3))
    return word.islower() and (noun in TOPIC_NOUNS or is_compound or noun.endswith(ABSTRACT_ENDINGS))


def is_full_name(text: str) -> bool:
    written, words = text.split(), _words(text)
    if not 1 < len(written) < 4 or not all(each[0].isupper() for each in written) or _is_a_business(text):
        return False
    return words[0] in (USUAL_NAMES - ALSO_WORDS) | TITLES or not any(_count(word) > NAMELIKE for word in words)


def is_familiar(text: str) -> bool:
    words = _words(text)
    return not USUAL_NAMES.isdisjoint(words) or not WELL_KNOWN.isdisjoint(words) or _is_a_business(text)


def is_person(text: str) -> bool:
    """It holds a usual name and nothing everyday in lower case, or it is made of words that the language lacks."""
    written, words = text.split(), _words(re.sub(r"-[a-z]+", "", text))
    has_capitals = written[0][0].isupper() and written[-1][0].isupper()
    if not words or (words[0] in TITLES and len(words) > 1):
        return bool(words)
    if "and" in words:
        return False  # two people, or a surname that is set apart
    if len(words) > 2 and words[0] not in USUAL_NAMES and is_verb(words[0], mostly=True):
        return False  # an order, with the capital of its sentence
    if USUAL_NAMES.isdisjoint(words):
        if len(words) == 1 and _is_talk(words[0]):
            return False
        if has_capitals:
            return not all(is_everyday(word) and word not in ALSO_WORDS for word in words)
        is_rare = all(_count(word) < NAMELIKE and word not in COMMON for word in words)
        return is_rare and any(_is_coined(word) and not _is_derived(word) for word in words)
    if len(words) == 2 and words[0] in USUAL_NAMES - ALSO_WORDS:
        return True  # many a surname is an everyday word
    others = words[1:] if words[0] in USUAL_NAMES else words
    return has_capitals or not any(is_everyday(word) for word in others if word not in USUAL_NAMES)


def is_company(text: str) -> bool:
    """It is well known, says what kind of business it is, or has a word or capitals that the language lacks."""
    if not (words := _words(text)):
        return False
    if text.islower() and words[1:2] == ["the"] and text not in WELL_KNOWN_PHRASES:
        return False  # "mop the kitchen"
    if {words[-1], words[-1].removesuffix("s")} & WELL_KNOWN or _is_a_business(text) or "'s" in text:
        return True
    if " ".join(words) in WELL_KNOWN_PHRASES or sum(len(word) == 1 for word in words) > 1:
        return True  # or it is in initials
    if " " in text and text.split()[-1].islower() and is_everyday(words[-1]):
        return False  # it only begins with a name: "bitcoin price"
    if text[0].isdigit():
        return len(words) < 3
    is_shouted = text.isupper() and " " not in text and (len(text) > LONGEST_ACRONYM or is_everyday(words[0]))
    return (
        (re.search(r"[A-Z\d&]", text[1:]) is not None and not is_shouted)
        or any(map(_is_coined, words))
        or (len(words[0]) == 2 and text.isalpha() and not is_everyday(words[0]))
        or (words[0] in WELL_KNOWN and not is_everyday(words[0]))
    )


def _is_a_business(text: str) -> bool:
    """It says what kind of business it is."""
    later = _words(text.partition(" ")[2])
    is_named = any(word in BUSINESSES or word.startswith(("corp", "tech", "health")) for word in later)
    return is_named or text.lower().startswith(("university of ", "bank of ", "department of "))


def is_place(text: str) -> bool:
    """A country, a state or a large city, unless it is a usual name too: Jordan."""
    name = " ".join(_words(text))
    return name not in USUAL_NAMES and name in _places()


@cache
def _places() -> set[str]:
    from babel import Locale
    from babel.core import get_global

    cities = (zone.rpartition("/")[2] for zone in get_global("zone_territories"))
    return {" ".join(_words(each)) for each in (*Locale("en").territories.values(), *cities, *OTHER_PLACES)}


def _is_coined(word: str) -> bool:
    """Neither an everyday word nor a slip of the finger for one."""
    is_typo = len(word) > 3 and process.extractOne(word, COMMON, scorer=OSA.distance, score_cutoff=1) is not None
    return len(word) > 2 and not is_typo and not is_everyday(word)


def _is_talk(word: str) -> bool:
    """Words of talk that are run together or drawn out: "thankyou", "alrighty"."""
    return any(
        word[:at] in COMMON and (at > 6 or (word[at:] in PLAIN and len(word) - at > 2))
        for at in range(4, len(word) - 1)
    ) or (len(word) > 6 and word[:-1] in COMMON)


def _is_derived(word: str) -> bool:
    """The dictionary lacks many a word that is made of others: "podcasts", "showtimes", "awesomesauce"."""
    halves = ((word[:at], word[at:]) for at in range(4, len(word) - 3))
    is_prefixed = word.startswith(("un", "re")) and len(word) > 5 and _count(word[2:]) > EVERYDAY
    return (
        is_prefixed
        or is_everyday(word.removesuffix("s"))
        or any(_count(first) > NAMELIKE and (len(first) > 5 or _count(second) > NAMELIKE) for first, second in halves)
    )


def _count(word: str) -> int:
    """0 for a word that is not an everyday one."""
    return _everyday_words().get(word, 0)


@cache
def _everyday_words() -> dict[str, int]:
    from spellchecker import SpellChecker  # its dictionary is large, and a usual name does not need it

    return {word: count for word, count in SpellChecker().word_frequency.items() if count >= EVERYDAY}


def _words(text: str) -> list[str]:
    """In lower case, and without accents or apostrophes."""
    return re.findall(r"[^\W\d_]+", re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower())))
