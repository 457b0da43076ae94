"""What people say in Korean about the conversation itself: stop, again, sorry, that is wrong."""

from scenarist.dialog.locales.ko.facts import ASKS_FOR_A_FACT
from scenarist.dialog.locales.ko.sentences import CHANGING, END_OF_CLAUSE, FILLER, MOVING, THIS, WILL, WONT
from scenarist.dialog.locales.ko.talk import EXAMPLES, NEGATION
from scenarist.dialog.locales.ko.verdicts import APPROVING, in_standard_speech, verdict
from scenarist.dialog.nlu.lexicon import ActWords
from scenarist.dialog.nlu.patterns import compiled, each, either, listed, spelled, word_set

SAYING_NOTHING = either(
    "생각[이은]? ?(?:잘 )?안 ?[나납][가-힣]{0,3}",
    "(?:아니|아뇨|아닙|아녀|없|괜찮|됐|같[아습은네]|생각|떠오르|[나드]는|감사|고[맙마]|부탁|드[려립릴])[가-힣]{0,4}",
    "(?:딱히|별로|따로|특별[히한]|아직|지금|일단|현재|더|크게|그닥|별다른|다른|그런|별|잘|음+|[거건것게])[거건것은는]?요?",
)

ACTS = ActWords(
    verdict=verdict,
    hedge=compiled(
        r"근데|그런데|[는은한인]데$|(?<!그러)(?<=\w)면요?(?: |$)|빼고|제외|말고|일부|필수만"
        r"|\w만 (?!\d)|조건|먼저|전에|[어아해여]보고|보고 ?나서|내일|다음(?:에| )|[후뒤]에|언젠가|척"
        r"|잠[깐시]|나중|이따|아직|읽어 ?[보볼]|확인 ?(?:좀|해 ?[보볼])|^아 맞다$"
    ),
    objection=NEGATION,
    further_request=compiled("(?:문자|메일|영수증|링크|연락|안내).*(?:주세요|줘|부탁)"),
    is_approving=lambda word: APPROVING.fullmatch(in_standard_speech(word)) is not None,
    polite_order=listed("주실, 주시겠, 줄래, 주세요"),
    unsure=compiled(
        r"잠[깐시]만?요?$|기다려|(?<!미안하)(?<!죄송하)지만|아니[라고]요?$|글쎄|글세|모르겠|몰라|모름|모릅|아마|고민"
        r"|생각 ?(?:좀|중|해 ?[보볼봐])|애매|확실[하치]지? ?않|기억[이]? ?(?:잘 ?)?안|아무거나|상관 ?없|그럴 ?수도"
    ),
    act_of=EXAMPLES.act_of,
    cancel=compiled(
        rf"(?:^{FILLER}{THIS}{FILLER}|(?:[서니까]|는데|그냥|신청[은을]?) {THIS})"
        rf"(?:취소 ?|철회|중단|중지|포기|캔슬){{1,3}}[를을]? ?(?:좀 ?)?{WILL}?{END_OF_CLAUSE}",
        rf"(?:^{FILLER}{THIS}{FILLER}|(?:[서니까]|는데|그냥) )(?:안 ?[할하]|그만 ?[둘두]){WONT}{END_OF_CLAUSE}",
    ),
    end=compiled(rf"^{FILLER}{THIS}(?:종료|그만) ?{WILL}?{END_OF_CLAUSE}"),
    stop_words=listed("취소, 철회, 중단, 중지, 포기, 종료, 그만, 끝"),
    asks_for_a_fact=ASKS_FOR_A_FACT,
    asks_for_consent=listed("동의, 승인, 허락, 수락"),
    same_as=compiled(
        r"(?:동일|똑?같[아은습게이고]|상동|본인|위[와랑에]|아까|방금|앞[에의서]|그대로)[가-힣]*"
        r"(?: 그)?(?: (?:번호|주소|이름|곳)[가-힣]*)?",
        r"(?<![가-힣])(?:저(?:요|예요|입니다|한테\w*)|제가 받\w+|[제내] (?:번호|주소|이름)\w*)(?![가-힣])",
    ),
    same_place=compiled("(?:똑?같은|동일한?) "),
    asks_for_a_wish=listed("원하, 시겠, 실래, 드릴까, 필요"),
    asks_for_trouble=listed("문제, 고장, 증상, 불편, 아프, 아픈, 파손"),
    in_order=compiled("[은는이가도]? ?(?:괜찮|멀쩡|정상|잘 ?[되돼됩나]|(?:문제|이상)[은는]? ?없)"),
    asks_if_right=listed("맞나요, 맞습니까, 맞으, 맞죠, 맞을까, 맞는지, 맞아요"),
    carry_on=compiled(
        r"(?:취소|종료|중단|그만)[은는를가]? ?"
        r"(?:안 ?[하할해합]|하지 ?[마말않]|아[니닙냐]|말고|할 ?생각[은이]? ?없"
        r"|하(?:려는|려던|는|겠다는|라는) ?[게건거] ?아)",
        rf"^{FILLER}계속 ?(?:진행)?{WILL}?$",
    ),
    restart=compiled(
        rf"(?:처음|첨)(?:부터|으로)(?: ?다시)? ?(?:시작|입력|신청|작성|진행)? ?"
        rf"(?:{WILL}|돌아\w+(?: 주세요| 싶어요)?|[가갈]\w*|다시)?{END_OF_CLAUSE}",
        rf"^{FILLER}(?:(?:다시|새로) ?(?:시작|신청|작성)|재시작|초기화|리셋) ?{WILL}?{END_OF_CLAUSE}",
    ),
    repeat=compiled(
        r"(?:다시|한 ?번 ?더|한 ?번만 ?더) ?(?:한 ?번만? ?)?(?:좀 ?)?(?:말|얘기|이야기|설명|알려|보여|물어|질문|읽어)"
        r"(?!.*(?:[게께]요?|겠습니다)$)",
        r"^(?:방금 |지금 )?뭐라(?:고|구)|못 ?(?:들었|알아 ?들|봤)|^(?:질문이|뭘|뭐) ?(?:뭐였|물어|물으)"
        r"|무슨 ?(?:말|뜻|소리)|이해가? ?(?:잘 ?)?안",
        r"^질문[을]? ?다시",
        r"^(?:다시|다시 ?한 ?번|한 ?번 ?더|반복(?:해 ?(?:주세요|줘))?)요?$",
    ),
    puzzled=word_set("네 예 응 엥 잉 뭐 어 머"),
    later=listed("나중, 이따, 다음에, 내일"),
    asks_to_cancel=listed("취소, 해지, 철회"),
    about_the_question=compiled(
        r"왜 ?(?:물어|묻|필요)|(?:뭘|뭐라고|어떻게|무슨 ?\w+) ?(?:써|적어|입력해)야|꼭 ?(?:써|적어|입력해)야",
        r"(?:사진|영상|음성|전화|영어)[으로]{1,2} ?\S+도 ?[되될돼]",
    ),
    hesitation=compiled(r"^(?:아+|어+|엇|헉|참|아차|아이[고쿠]|어머나?|이런|에[구고]|잠깐만?요?)(?: |$)"),
    swaps=each(
        r"^(?P<old>.{1,60}?)(?: ?(?:아니라|아니고|아니구요?|말고|대신)"
        rf"|(?<=\S)[을를](?=.{{1,30}}로 ?{CHANGING}))"
        r",? ?(?P<new>.{1,40}?)(?:이?요|이에요|[예에]요|입니다|이?야|인데요?|이?었어요|였어요|이?네요"
        rf"|으?로(?:요| ?(?:{CHANGING}|해|할|부탁).{{0,10}}))?$",
        r"^(?P<new>.{1,40}?)(?:이?요|이에요|[예에]요|입니다)[,.]? (?P<old>.{1,40}?) ?(?:아니라|아니고|말고)요?$",
    ),
    second_thought=compiled(r"(?:아니(?!면)|아뇨|아 |말고|정정|[늘줄]어서|빠져서).*#"),
    part_names=spelled(
        {("address", -1): "번지수|번지는|번지가|건물 번호", ("phone", -1): "뒷자리|끝자리|뒷번호|끝 번호"}
    ),
    skip=compiled(
        r"^(?:아뇨 |아니요 )?(?:괜찮아요|괜찮습니다|됐어요|됐습니다)$",
        r"건너 ?[뛰뛸뛴]|넘어 ?[가갈]|넘[겨길] ?[주게줘]|^(?:그건 |이건 |그냥 )?(?:스킵|패스|생략|다음(?: 질문)?"
        r"|비밀|노코멘트)"
        r"(?: ?[할해하합]\w*(?: 주세요)?|이?요|이에요|입니다)?$",
        r"(?:말|답|대답|입력|공개|알려)(?:하|주|드리)?(?:기 ?싫|고 ?싶지 ?않)|안 ?알려",
    ),
    nothing=compiled(
        rf"^{FILLER}(?:\w{{1,8}}(?:이?라서?|[여어]서) )?"
        rf"(?:(?:지금은|현재|아직|따로|딱히|특별히|전혀|해당|해당 ?사항|[은는이가]) ?){{0,3}}"
        rf"(?:필요 ?)?(?:없|안 ?(?:했|들었))(?:어[요용여유]?|습니[다당더]|음|는데요?|네요|다){END_OF_CLAUSE}"
    ),
    adds_nothing=compiled(rf"(?<!\S){SAYING_NOTHING}(?!\S)"),
    declining=compiled("아[니뇨닙녀]|없|않|안 |딱히|별로|그닥|아직"),
    small_talk=compiled(r"안녕(?:하[세십]|$)|반[갑가][습워다]|감사(?:[합해드]|요?$)|고[맙마][습워다]|\d ?[분초]만요?$"),
    willing=compiled(
        rf"(?:{WILL}(?<!입니다)(?<![^게래어해세데고]요)|시작|신청|준비 ?(?:됐|되었|완료)\w*|싶\w+|[려러]고요?|왔\w+"
        rf"|[들을]래요){END_OF_CLAUSE}"
    ),
    choosing=compiled(
        r"로 ?(?:요|할|해|하|주|부탁|신청|발급|받|보내|가|갈|$)|주세요|할[게께래]|신청|선택|원[해합]|싶"
        r"|좋[아겠]|낫겠|나을"
    ),
    change=compiled(
        r"바[꾸꿔꿀꿨뀌]|변경|수정(?:[할해하합이요 ]|$)(?<!^.수정.)(?<!^.수정)|정정|고[쳐칠치]|잘못|실수|오타|착각|헷갈"
        rf"|로 ?(?:\S{{1,4}} )?{MOVING}"
        r"|[늘줄]어서|말고|취소하고|아니[고라]|대신"
        r"|^(?:아+ )?(?:아니|아뇨|사실|아 ?[참차]|아 맞다|앗)|생각해 ?보니|죄송|미안"
    ),
    amend=compiled(
        rf"방금|아까|잘못 ?(?:말|입력|썼|쳤|눌)|오타|정정|로 ?{CHANGING}",
        r"^(?:아 )?아니(?:다|$| )|^(?:아 ?[참차]|앗|아 맞다)|대신|그게 아니|생각해 ?보니",
    ),
    wrong=compiled(
        r"틀[렸려린리립]|잘못|오타|실수|바[꾸꿔꿀뀌]|변경|수정 ?[할해하합이좀가요]|수정$|정정|고[쳐칠치]"
        r"|다시 ?(?:입력|쓸|적|말할|말씀드|고를|선택|할)|다[른릅]데|달라요|[이가] 아[니닌닙]|안 맞|지워"
    ),
    only_naming=frozenset({"", "요", "이요", "입니다"}),
    keep=compiled(r"안 ?(?:바[꾸꿔꿀]|틀|[하할해])|[지진] ?(?:[마말]|않)|그대로|없"),
    negation=NEGATION,
)
