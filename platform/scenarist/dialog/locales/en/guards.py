"""English words for masking private numbers and for checking a model's wording."""

from scenarist.dialog.nlu.guards import GuardWords

GUARD_WORDS = GuardWords(
    card="card|visa|amex",
    id_name=r"resident|\bssn|social security",
    before_id=r"resident\D{0,25}\d{6}\D{1,10}(?=\d{6})|\b(?:ssn|social security)\D{0,25}(?=\d{3}[- ]?\d\d[- ]?\d{4})",
    public_name="order|tracking|invoice|reference|booking|barcode|isbn|imei",
    number_word=r"number|no\.?|id|code",
    copula="is",
    unit=r"percent|[ap]\.?m\b|k\b|second|minute|hour|day|week|month|year|dollar|pound|euro|(?:business|working) day",
    figure=r"\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion|dozen|half"
    r"|(?:one|an?) (?:hour|day|week|month|year|dollar|pound|euro|percent)"
    r"|today|tonight|tomorrow|yesterday|noon|midnight|(?:next|this|last) (?:week|weekend|month|year)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|(?<=in )may|may(?= \d)|june|july"
    r"|august|september|october|november|december)\b",
    secret=r"pass\s?(?:word|code|phrase)|\b(?:cv[cv]2?|csc|pin|otp|2fa|ssn)\b|(?<!postal )(?<!post )(?<!zip )\bcodes?\b"
    r"|social security|(?:card|account) (?:number|details)|digits on|security (?:number|question|answer)",
    request=r"\b(?:please|tell me|let me know)\b",
    denial=r"\b(?:no(?! problem| worries)|not|never|cannot|unable|without)\b|n['’]t\b",
    commitment=r"\b(?:(?<!feel )free|refund|discount|guarantee|approv|reject|declin|cancel|confirmed|waive|compensat)",
)
