"""Everyday English words. What is left when they are taken away is likely to be a value."""

from scenarist.dialog.nlu.patterns import word_set

NOT = r"(?:\bnot|n't|\bcannot|\b(?:do|does|did|ca|wo|is|was|are|were|[cw]ould|should|has|have)nt)"
"""Many people type no apostrophe."""

PLAIN = word_set(
    """
    a an the this that these those it it's its that's thats there there's here here's i i'm im i'd i'll i've me my
    mine myself we we're we'd we'll we've us our you you're your he him his she her they them their they're let let's
    he's she's hes shes theyre youre weve ive
    lets am is are was were be been being do does did have has had will would shall should can could may might must
    gonna wanna to of in on at for from with by as into about around near and or but so then if than too also just
    only even please pls plz thanks thank thx kindly yes yeah yep yup no nope ok okay sure well oh ah um umm uh hmm hi
    hello hey sorry actually really maybe probably perhaps definitely rather instead now again all both one ones some
    any want wanted sit need needed like love prefer choose pick select take go going get give make put set use try book
    think guess believe say said mean meant change switch works work sounds seems fine good great best better right
    option choice approximately roughly exactly total currently not sry soz prob probs approx incl ish bout u
    """
)

COMMON = PLAIN | word_set(
    """
    what what's whats when where where's which who who's whom whose why how how's whether because since while until
    don't dont doesn't didn't can't cant cannot won't wouldn't couldn't shouldn't isn't aren't wasn't haven't ain't up
    down out off over under through between within without before after during against across along toward towards
    inside outside close nearby next last first second other another each every either neither such same own more most
    less least much many few little lot lots very quite pretty enough still yet already always never ever often soon
    later earlier today tomorrow tonight yesterday back away something anything nothing everything someone anyone
    nobody everyone somebody anybody somewhere anywhere nowhere everywhere someplace whatever wherever none thing
    things stuff way kind sort type bit time times day days week month year moment minute sec name names named call
    called calling know knew known tell told ask asked asking answer see saw seen look looking looked find finding
    found search searching check checking show send sending sent transfer pay paying buy order reserve reservation
    booking booked leave leaving left depart departing departure arrive arriving travel traveling travelling head
    heading headed come coming came goes went gone getting got stay staying visit visiting live living lived working
    worked employed eat eating dine dining serve serves serving served offer offers enjoy hope hoping wish plan
    planning trying tried thinking thought feel feeling felt wonder wondering wait waiting hold hang help start
    starting stop keep cancel remember forget forgot understand care mind matter talk talking
    speak speaking hear read write closest nearer closer convenient recipient receiver
    meet drive driving fly flying ride riding drop catch bring receive making made doing done having taking using
    giving saying liked wants needs likes prefers preferably interested located based situated craving suppose happen
    happens apply applying proceed place places area city town location destination address spot restaurant
    restaurants hotel hotels room rooms table food foods cuisine dishes meal dinner lunch doctor appointment ticket
    tickets seat seats bus cab taxi trip money account company office home job friend brother sister mother father mom
    dad wife husband son daughter family people person guy man woman human agent bot robot business question problem
    idea clue reason point mood weather joke nice bad cool awesome perfect excellent wonderful terrible awful stupid
    dumb silly boring annoying weird funny happy sad angry tired hungry thirsty bored busy sick confused lost ready
    late early new old big small long hard easy cheap expensive free wrong correct true false unsure certain able
    possible available specific particular favorite favourite private secret personal important ideal lol lmao haha
    hahaha hehe omg wow oops ugh meh huh hm idk brb nah damn
    fast style styled inspired based cooking eatery joint fare diner options kinds types sorts region vicinity suburbs
    neighborhood downtown central local nearest tasty delicious authentic decent suitable available
    browsing kidding joking urgent nevermind lovely
    absolutely certainly honestly obviously basically seriously anyway anyways ideally hopefully unfortunately alright
    yea dunno gotcha sup bro dude mate anonymous unknown ridiculous useless interesting amazing beautiful crazy cute
    hot cold rain raining sleep sleepy hate fun phone email number menu support operator assistant service customer
    thankfully luckily abroad hell shit fuck test testing blah yo bye sir madam welcome morning afternoon evening night
    bonjour merci oui hola gracias adios ciao danke grazie namaste aloha shalom sayonara voila nite
    spelled spelt surname enter register add aight
    """
)

# Lower-case words that can stand inside a name.
LINKS = word_set("of the and & de la le du del van von der den da di bin al el y")
# Everyday words that are also given names.
GIVEN_NAMES = word_set("will may hope guy man son an do so he long")
# Everyday words that begin or end a name even when it is typed with no capitals: "new york", "acme company".
NAME_PARTS = dict.fromkeys(word_set("new long big little old hot cold fast happy"), "first") | dict.fromkeys(
    word_set("city company employed office diner free meal"), "last"
)
# They end the name of a thing when nothing says what kind of thing is asked for: "Mexican food".
KINDS = word_set("food cuisine dinner lunch")
# With these, a sentence looks for a thing, and tells nothing about its speaker.
WANTING = word_set(
    """
    want wanted like love prefer need looking have get find search order try choose book in near around somewhere
    something
    """
)
# Words around a name that say nothing else: "it's spelled", "this is Ann speaking".
FRAMING = word_set(
    """
    name's names spelled spelt speaking listed people surname live living work working employed goes dr mr mrs ms
    see watch rent account savings checking money funds payment
    """
)
# Nouns that go with a choice of any kind, and are no part of its name: "the gold plan".
HEADS = word_set(
    """
    balance funds car vehicle fare class cabin service package size version model tier level membership subscription
    delivery shipping price range flavor flavour color colour section side visit session flight usual regular normal
    """
)
# A phrase that ends in one of these is a topic sooner than a thing: "traffic report".
TOPIC_NOUNS = word_set(
    """
    price cost rate report news update forecast setting option list schedule calendar agenda alarm reminder timer status
    info information detail tip advice direction result score history fact story research search review summary mode
    volume traffic event message note definition meaning recipe plan level life quality speed time
    rating temperature sport listing headline
    """
)
# Words that open a sentence just before a name, and are no part of it: "Try Koryo", unlike "Outside Magazine".
CARRIERS = (PLAIN - {"the", "best", "good", "great", "one"}) | word_set(
    """
    find search look check call called named name send pay transfer visit visiting leave leaving departing heading
    something somewhere anything anywhere someplace preferably reserve order show downtown within towards nevermind
    write enter type add register
    """
)
