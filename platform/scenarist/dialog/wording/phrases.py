"""The bot's own phrases. A scenario's `phrases` replace them by key."""

from typing import NamedTuple

from scenarist.dialog.format.base import Language


class Phrase(NamedTuple):
    en: str
    ko: str
    blanks: tuple[str, ...] = ()

    def template(self, language: Language) -> str:
        return self.ko if language == "ko" else self.en


LABEL, VALUE, LIMIT, SCENARIO = ("label",), ("label", "value"), ("label", "limit"), ("scenario",)

PHRASES = {
    "ask": Phrase("Please tell me the {{ label | lower }}.", "{{ label | josa('을') }} 알려주세요.", LABEL),
    "ask_yes_no": Phrase("{{ label }}: yes or no?", "{{ label }}: 네 또는 아니요로 답해 주세요.", LABEL),
    "ask_which": Phrase(
        "{{ label }}: which did you mean? {{ options }}",
        "{{ label | josa('은') }} 어느 쪽인가요? {{ options }}",
        ("label", "options"),
    ),
    "ask_meant": Phrase("{{ label }}: did you mean {{ value }}?", "{{ label | josa('은') }} {{ value }} 맞나요?", VALUE),
    "what_to_change": Phrase("To change something, tell me which and its new value.", "바꾸실 것이 있으면 항목과 새 값을 말씀해 주세요."),
    "skip": Phrase("Skip", "건너뛰기"),
    "cannot_skip": Phrase("I need this one to go on.", "계속하려면 {{ label | josa('이') }} 꼭 필요합니다.", LABEL),
    "not_understood": Phrase("Sorry, I didn't understand that.", "죄송합니다, 잘 이해하지 못했습니다."),
    "cannot_answer": Phrase("Sorry, I can't answer that here.", "죄송합니다, 그 질문에는 여기서 답해 드리기 어렵습니다."),
    "off_topic": Phrase("Let's carry on.", "하던 이야기를 이어가겠습니다."),
    "nothing_to_ask": Phrase("What would you like to do next?", "이어서 무엇을 도와드릴까요?"),
    "corrected": Phrase(
        "{{ label }} is {{ 'now ' ~ value if value else 'updated' }}.",
        "{{ label | josa('을') }} {% if value %}{{ value | josa('으로') }} {% endif %}바꿨습니다.",
        VALUE,
    ),
    "kept": Phrase(
        "{{ label }} is already noted. To change it, tell me so.",
        "{{ label | josa('은') }} 이미 받았습니다. 바꾸시려면 바꾸겠다고 말씀해 주세요.",
        LABEL,
    ),
    "no_longer_valid": Phrase("{{ label }}: your earlier answer is no longer possible.", "{{ label }}: 앞서 말씀하신 것은 이제 선택할 수 없습니다.", LABEL),
    "more_choices": Phrase(
        "Here are the first {{ shown }} of {{ count }} choices. You can also type the name of another.",
        "선택지 {{ count }}개 중 앞의 {{ shown }}개입니다. 다른 것은 이름을 입력해 주세요.",
        ("shown", "count"),
    ),
    "no_choices_for_that": Phrase("{{ label }}: sorry, there is nothing to choose from for that.", "{{ label }}: 죄송합니다, 그 경우에는 선택할 수 있는 항목이 없습니다.", LABEL),
    "no_choices": Phrase("{{ label }}: sorry, there is nothing to choose from, so I'll stop here.", "{{ label }}: 죄송합니다, 선택할 수 있는 항목이 없어 여기서 마치겠습니다.", LABEL),
    "no_restart_gone_through": Phrase("This has already gone through, so we can't start again.", "이미 처리되어 처음부터 다시 할 수 없습니다."),
    "no_restart_maybe_gone_through": Phrase("This may have already gone through, so we can't start again.", "이미 처리되었을 수 있어 처음부터 다시 할 수 없습니다."),
    "restarted": Phrase("Let's start again.", "처음부터 다시 시작하겠습니다."),
    "redacted": Phrase(
        "I don't need ID or card numbers, so I hid that one and did not keep it.",
        "주민등록번호나 카드번호는 필요하지 않아 가리고 저장하지 않았습니다.",
    ),
    # One for each refusal code.
    "invalid": Phrase("{{ label }}: that doesn't look right.", "{{ label }} 형식이 올바르지 않습니다.", LIMIT),
    "too_small": Phrase("{{ label }} must be at least {{ limit }}.", "{{ label | josa('은') }} {{ limit }} 이상이어야 합니다.", LIMIT),
    "too_large": Phrase("{{ label }} must be at most {{ limit }}.", "{{ label | josa('은') }} {{ limit }} 이하여야 합니다.", LIMIT),
    "too_early": Phrase("{{ label }} can't be before {{ limit }}.", "{{ label | josa('은') }} {{ limit }}보다 이를 수 없습니다.", LIMIT),
    "too_late": Phrase("{{ label }} can't be after {{ limit }}.", "{{ label | josa('은') }} {{ limit }}보다 늦을 수 없습니다.", LIMIT),
    "too_short": Phrase("{{ label }} needs at least {{ limit }} characters.", "{{ label | josa('은') }} {{ limit }}자 이상이어야 합니다.", LIMIT),
    "too_long": Phrase("{{ label }} can have at most {{ limit }} characters.", "{{ label | josa('은') }} {{ limit }}자 이하여야 합니다.", LIMIT),
    "not_whole": Phrase("{{ label }} must be a whole number.", "{{ label | josa('은') }} 정수로 알려주세요.", LIMIT),
    "no_such_date": Phrase("{{ label }}: there is no such date.", "{{ label }}: 달력에 없는 날짜입니다.", LIMIT),
    "not_a_choice": Phrase("{{ label }}: that is not one of the choices.", "{{ label }}: 선택할 수 있는 항목이 아닙니다.", LIMIT),
    "pattern": Phrase("{{ label }}: that is not in the expected form.", "{{ label }} 형식이 맞지 않습니다.", LIMIT),
    "not_collected": Phrase("{{ label }} can't be given here.", "{{ label | josa('은') }} 여기서 받을 수 없습니다.", LIMIT),
    "not_asked": Phrase("{{ label }} needs its own answer, once I have asked.", "{{ label | josa('은') }} 여쭌 뒤에 따로 답해 주세요.", LIMIT),
    "gone_through": Phrase("{{ label }} can't be changed: this has already gone through.", "이미 처리되어 {{ label | josa('은') }} 바꿀 수 없습니다.", LIMIT),
    "maybe_gone_through": Phrase("{{ label }} can't be changed: this may have already gone through.", "이미 처리되었을 수 있어 {{ label | josa('은') }} 바꿀 수 없습니다.", LIMIT),
    "too_far_back": Phrase("{{ label }} can't be changed any more. You can ask to start again.", "{{ label | josa('은') }} 이제 바꿀 수 없습니다. 처음부터 다시 하실 수는 있습니다.", LIMIT),
    "other_currency": Phrase("{{ label }}: please give the amount in {{ limit }}.", "{{ label | josa('은') }} {{ limit }} 기준으로 알려주세요.", LIMIT),
    "other_period": Phrase("{{ label }}: that figure is for a different period.", "{{ label }}: 여쭌 것과 다른 기간의 금액입니다.", LIMIT),
    "range": Phrase("{{ label }}: I need one value, not a range.", "{{ label | josa('은') }} 범위가 아닌 하나의 값으로 알려주세요.", LIMIT),
    "needs_year": Phrase("{{ label }}: please include the year.", "{{ label | josa('은') }} 연도까지 알려주세요.", LIMIT),
    "needs_unit": Phrase("{{ label }}: please include the unit.", "{{ label | josa('은') }} 단위까지 알려주세요.", LIMIT),
    # One for each end reason.
    "cancelled": Phrase("All right, I've stopped here.", "알겠습니다. 여기서 마치겠습니다."),
    "fallback_exhausted": Phrase("Sorry, I still didn't understand, so I'll stop here.", "죄송합니다, 계속 이해하지 못해 여기서 마치겠습니다."),
    "required_slot_not_collected": Phrase(
        "Sorry, I can't go on without this: {{ label }}. I'll stop here.",
        "죄송합니다, {{ label | josa('을') }} 확인하지 못해 여기서 마치겠습니다.",
        LABEL,
    ),
    "ended_by_scenario": Phrase("That is the end of our conversation.", "대화를 마치겠습니다."),
    "webhook_failed": Phrase("Sorry, a service that I need isn't answering. Please try again later.", "죄송합니다, 필요한 서비스에 연결하지 못했습니다. 나중에 다시 시도해 주세요."),
    "step_limit": Phrase("Sorry, something went wrong, and I have to stop here.", "죄송합니다, 문제가 생겨 여기서 마치겠습니다."),
    "scenario_missing": Phrase("Sorry, that isn't available right now.", "죄송합니다, 지금은 이용할 수 없습니다."),
    "expired": Phrase("This conversation was closed after a long silence.", "오랫동안 응답이 없어 대화를 마쳤습니다."),
    "link_switched_off": Phrase("This chat is no longer available.", "이 채팅은 더 이상 이용할 수 없습니다."),
    "closed_by_operator": Phrase("The operator has closed this conversation.", "상담원이 대화를 종료했습니다."),
    "try_again": Phrase("That didn't go through. Send any message, and I'll try again.", "처리하지 못했습니다. 아무 메시지나 보내 주시면 다시 시도하겠습니다."),
    "call_again": Phrase("That may have already gone through. Send any message only if I should do it again.", "이미 처리되었을 수 있습니다. 다시 처리하기를 원하실 때만 메시지를 보내 주세요."),
    "apology": Phrase("Sorry, something went wrong. Please say that again.", "죄송합니다, 문제가 생겼습니다. 다시 말씀해 주세요."),
    "apology_after_call": Phrase(
        "Sorry, something went wrong. Your request may have gone through, so please check before you try again.",
        "죄송합니다, 문제가 생겼습니다. 요청이 이미 처리되었을 수 있으니 다시 하시기 전에 확인해 주세요.",
    ),
    # Assistants and handoffs.
    "greeting": Phrase("Hello! How can I help?", "안녕하세요, 무엇을 도와드릴까요?"),
    "offer": Phrase("I can help with: {{ options }}.", "도와드릴 수 있는 일: {{ options }}", ("options",)),
    "which_scenario": Phrase("Which did you mean? {{ options }}", "어느 쪽을 말씀하시는 건가요? {{ options }}", ("options",)),
    "anything_else": Phrase("Is there anything else I can help with?", "더 도와드릴 일이 있을까요?"),
    "resuming": Phrase("Back to where we were: {{ scenario }}.", "하던 {{ scenario | josa('으로') }} 돌아가겠습니다.", SCENARIO),
    "handoff_waiting": Phrase("I'm finding a person for you. Please wait a moment.", "상담원을 연결하고 있습니다. 잠시만 기다려 주세요."),
    "handoff_taken": Phrase("A person has joined the conversation.", "상담원이 연결되었습니다."),
    "handoff_timed_out": Phrase("Sorry, nobody is available right now.", "죄송합니다, 지금은 연결할 수 있는 상담원이 없습니다."),
}  # fmt: skip
