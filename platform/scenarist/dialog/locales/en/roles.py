"""What slots are commonly for, and how an English sentence shows that a value is for one."""

from scenarist.dialog.locales.en.names import is_company
from scenarist.dialog.nlu.lexicon import RoleWords, SlotWords
from scenarist.dialog.nlu.patterns import compiled, each, listed

VALUE = "(?P<article>(?:the )?)"
PART = (
    r"(?: is|'s|:)? (?!and |is )(?P<value>[^\d,.!;\n]{1,40}?)"
    r"(?=[,.!;\n]|$| (?:and|my|please|thanks|surname|for|\w+ name)\b)"
)

RELATIVES = listed(
    "wife, husband, partner, spouse, mother, father, mom, mum, dad, son, daughter, friend, brother, sister"
)

ROLES = {
    "own_name": RoleWords(
        names=listed(
            "name, full name, your name, customer name, guest name, applicant name, contact name, booking name"
        ),
        cue=compiled(
            rf"(?:\b(?:(?:i'm|i am)(?: called)?|this is|call me|i go by|under(?: the name(?: of)?)?"
            rf"|(?:in|on) (?:the )?name(?: of)?)|(?:\b(?:my|our|booking|reservation) |^)"
            rf"(?:(?:first|last|second|full|family|given|and) ){{0,3}}(?:sur)?name(?: is|'s|[:,])?) {VALUE}"
        ),
        hint=compiled(
            r"\b(?:(?:sur)?name|book(?:ed|ing)|reserv\w+|table|party|appointment|under)\b|# (?:here|speaking)"
        ),
        never=compiled(
            r"\b(?:(?<!i'm )(?<!am )called|named|from|to|with|see|book|is it|about) (?:dr\.? )?#|dr\.? #",
            r"\w's name(?: is|'s) #",
            r"#(?:'s)? (?:restaurant|hotel|cafe|bar|pub|place|branch|clinic|salon|street|road)",
        ),
        doubt=(*RELATIVES, "nickname*"),
        parts=each(rf"\b(?:first|given) name{PART}", rf"\b(?:(?:last|family|second) |sur)name{PART}"),
    ),
    "recipient": RoleWords(
        words=listed("recipient, receiver, payee, beneficiary"),
        cue=compiled(rf"\bto (?:my \w+,? )?{VALUE}"),
    ),
    "employer": RoleWords(
        words=listed("employer, workplace, company, organization, organisation"),
        cue=compiled(rf"(?<!n't )(?<!not )\b(?:work(?:s|ed|ing)?|employed|job|been) (?:at|for|by|with) {VALUE}"),
        doubt=listed("city of, county of, state of, town of"),
        is_usual=is_company,
    ),
    "street_address": RoleWords(
        cue=compiled(
            r"\b(?P<value>\d{1,5}[a-z]? (?:(?!(?:on|at|in|to|for|the|and) )[a-z]{2,15} ){1,2}"
            r"(?:street|st|road|rd|avenue|ave|lane|boulevard|blvd)\b)"
        )
    ),
    "flat": RoleWords(words=listed("address 2, address line 2, apartment, suite"), if_none="None"),
    "origin": RoleWords(
        words=listed("from, origin, departure, pickup, pick up, current address, old address"),
        cue=compiled(rf"\b(?:from|leaving|departing|out of) {VALUE}"),
    ),
    "destination": RoleWords(
        words=listed("to, destination, arrival, dropoff, drop off, new address"),
        cue=compiled(rf"\b(?:to|visit(?:ing)?|(?:heading|headed|bound) for|arriv\w+ (?:at|in)) {VALUE}"),
    ),
    "town": RoleWords(
        words=listed("city, town, location, area"),
        cue=compiled(rf"\b(?:in|near|around) (?!the ){VALUE}"),
    ),
    "venue": RoleWords(
        heads=listed("restaurant, hotel, venue, store, shop, branch, clinic, theater, theatre"),
        cue=compiled(rf"\b(?:at|called|named) {VALUE}"),
    ),
    "birth": RoleWords(
        heads=listed("birth, birthday, birthdate, dob"),
        cue=compiled(r"\bborn\b|birth|\bdob\b"),
        doubt=listed("yesterday, today, monday, tuesday, wednesday, thursday, friday, saturday, sunday"),
    ),
    "age": RoleWords(
        words=("age",),
        cue=compiled(r"\b(?:i'm|im|i am|s?he's|is|turn\w*|aged)(?: just| only)? #|# (?:years?|yrs?)[ -]old"),
        doubt=RELATIVES,
    ),
    "past_event": RoleWords(
        heads=listed("accident, incident, injury, loss, theft, damage, onset"),
        cue=compiled(
            r"\b(?:happened|occurred|accident|crash\w*|colli\w+|hit|rear-ended|fell|slipped|hurt|injured|stolen|lost"
            r"|broke\w*|damaged|scratched|dented|flooded|burst)\b.*#"
        ),
    ),
    "income": RoleWords(
        words=listed("income, salary, earnings, wage"),
        cue=compiled(r"\b(?:i make|making|earn\w*|salary|income|paid)\b.{0,20}#"),
        doubt=RELATIVES + listed("after tax*, take home, take-home, combined, together, hope, hoping, owe, savings"),
    ),
    "tenure": RoleWords(
        words=listed("employment, employed, employer, tenure, experience"),
        cue=compiled(r"\b(?:work\w*|employed|been (?:at|with|there))\b.*#"),
        doubt=listed("will, soon, contract, previous, last job, quit, left"),
    ),
    "party": RoleWords(
        words=listed("""
            guest, people, persons, party, traveler, traveller, passenger, seats, tickets, attendee, diner, rider,
            adults, group
            """),
        cue=compiled(
            r"# (?:more |extra |fewer )?(?:of us|people|persons?|individuals?|m[ae]n|wom[ae]n|guests?|adults?"
            r"|ppl|travell?ers?|passengers?|(?:\w+ )?(?:seats?|tickets?)"
            r"|pax|diners?|attendees?|customers?|patrons?|folks|heads|covers|coming|places|spots"
            r"|grown[ -]?ups?|members)\b",
            r"# in (?:the|my|our) (?:party|group)\b",
            r"\b(?:party|group|family) of #|\btable for #|\b(?:we are|we're) #(?! ?(?!now|instead|actually)\w)",
        ),
        never=compiled(
            r"(?<!including )(?:\d|\b(?:a|one|two|three|four)|#) (?:kids?|child|bab[yi]|infant)",
            r"\b(?:aged?|table|room|at) #",
        ),
        hint=compiled(
            r"\b(?:for(?: just| only)?|seat|fit|accommodate|we are|we're|we(?:'ll| will) be) #(?! ?[ap]\.?m)",
            r"# (?:(?:in )?total|in all|altogether|(?:will|are|have)(?: be)? (?:attend|din|com|eat|confirm))",
            r"\b(?:party|group|headcount)\b[\w' ]{0,20} (?:is|be|to) #",
        ),
    ),
    "quantity": RoleWords(words=("quantity", "qty")),
    "start": RoleWords(
        words=listed("start, check in, checkin, from, depart, departure, leaving, pickup, pick up, outbound"),
        cue=compiled(r"\b(?:from|start\w*|check\w*[ -]in|leav\w+|depart\w*)(?: on| at)? #"),
    ),
    "finish": RoleWords(
        words=listed("end, checkout, check out, until, return, returning, dropoff, drop off"),
        cue=compiled(r"(?:\b(?:until|till|through|to|check\w*[ -]out|return\w*|back)(?: on| at)?|-) ?#"),
    ),
    "sentences": RoleWords(
        words=listed("""
            description, describe, message, comment, reason, detail, feedback, note, issue, problem, request, question,
            complaint, symptom, summary, instruction, review, why, what happened, circumstances,
            greeting, wording, inscription, dedication, allergy, allergies, diet, dietary, requirement, restriction
            """)
    ),
    "title": RoleWords(heads=listed("subject, subject line, headline, topic"), names=listed("title, ticket title")),
    "thing": RoleWords(
        words=listed("name, title, type, category, code, number, id, country, cuisine, brand, model, product, job")
    ),
}
SLOTS = SlotWords(
    ROLES,
    label_tails=listed("date, day, time, name"),
    moments=listed("date*, day*, time*, when, hour*, period, duration, length, deadline, term, availability"),
    same_labels=[listed("adults, adult, grown-ups"), listed("children, child, kids, kid")],
    number_labels=("number of",),
    for_questions=listed(
        "question*, ask*, help, issue*, problem*, request*, message, comment*, feedback, enquir*, inquir*"
    ),
    for_reasons=listed("reason*, why, issue*, problem*, complaint*, happened, descri*, help, message, feedback"),
    other_choice=listed("other, others, something else"),
    email_signs={"at": "@", "dot": ".", "underscore": "_", "dash": "-", "hyphen": "-"},
    flat_words=listed("floor, apt, apartment, unit, suite, flat, room, ground, top, upstairs, downstairs"),
    kind_names={"person_name": ("the name",), "date": ("the date",), "time": ("the time",), "money": ("the amount",)}
    | {"address": ("the address",)},
)
