"""How a party is told in Korean."""

from scenarist.dialog.locales.ko.numbers import NATIVE, NATIVE_ALONE
from scenarist.dialog.locales.ko.sentences import WORD_END
from scenarist.dialog.nlu.lexicon import PeopleWords
from scenarist.dialog.nlu.patterns import compiled, either, listed

# Nobody has two of these, so a number after one is the total: "저랑 남편 둘이요".
ONLY = either(
    "남편|아내|와이프|신랑|집사람|여자 ?친구|남자 ?친구|여친|남친|애인",
    "엄마|아빠|어머[니님]|아버[지님]|할머니|할아버지",
)
OTHER = either(
    "친구|동료|동생|언니|오빠|누나|형|아들|딸|조카|손주",
    "아이|어린이|아기|애기|애|유아|소아|아동|소인|학생|청소년|일행|지인",
)
ADULTS = "(?:어른|성인|대인)"
COUNT = rf"[은는이가]? ?(?P<number>\d\d?|{NATIVE_ALONE}|{NATIVE}(?= ?[명분]))(?: ?(?:명|분|인|사람))?"

PEOPLE = PeopleWords(
    term=compiled(
        r"(?:(?<![가-힣])|(?<=[랑명])|(?<=하고))"
        r"(?:(?P<speaker>저|나|본인)(?=이?랑|하고|[와과,요]|예요|입니|$| ?(?:빼고|외|제외|그리고))"
        rf"|(?:(?:제|내|저희|우리) ?)?(?:{ONLY}|(?P<pair>부모님|(?P<couple>부부|커플(?=이?[요랑]|이에|입니)))"
        rf"(?: 두 ?분)?"
        rf"|(?:(?P<grown>어른|성인|대인|남자|여자)|{OTHER}들?|(?P<all>(?<=빼고 )|(?<=[외에] )(?=\S{{1,3}} ?명)))"
        rf"(?:{COUNT}(?<!친구 둘(?=이))|(?(all)(?!)|(?(grown)(?!)|(?<!들))))|(?P<some>{OTHER}들|가족들?|식구들?)))"
        rf"(?={WORD_END}|이?서|(?<=[명\d])|이?랑)(?! ?[살세])"
    ),
    joiner=compiled(r"(?:이?랑|하고|[와과에]|이고|(?P<adding> ?(?:빼고|외에?|제외하고)))?,?(?: 그리고)? ?"),
    company=compiled(r"#(?:이?랑|하고|[와과]) ?(?:같이|함께|[가갈갑]|요)", r"# ?(?:데리고|모시고)"),
    subgroups=listed("어른, 성인, 대인, 아이, 어린이, 아동, 유아, 소아, 소인, 학생"),
    adults=compiled(ADULTS),
    children=compiled(rf"아동|어린이|소인|소아|자녀|(?<![가-힣])(?:아이|애기?)들?(?={WORD_END}|\d)"),
    adults_counted=compiled(rf"{ADULTS}[은는이만]? ?#"),
    children_counted=compiled(
        "#(?: ?명)?[은는이가] (?:애|아이)들?(?:이?[에예]요|입니|이?요|이?고)", r"(?<![가-힣])애[가는] #"
    ),
    age=compiled("# ?(?:살|세|개월|학년)"),
    total=compiled("(?:총|모두|전부|합[쳐해]서|인원[은이]?) ?#", "# ?명인데"),
    with_children=compiled(
        "# ?(?:인 ?가족|식구)", "가족[은이]? ?#", "(?<![저나] )(?<!본인 )(?:포함|까지)(?:해서|하면)? ?(?:총 ?)?#"
    ),
)
