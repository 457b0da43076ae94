"""A session's language, through whole turns."""

import msgspec
import pytest

from scenarist.dialog.checks.replay import replay
from scenarist.dialog.format.files import from_json
from scenarist.dialog.nlu.language_switch import requested_language
from scenarist.dialog.runtime.compiled import Catalog
from scenarist.dialog.runtime.events import ScenarioActivated
from scenarist.dialog.runtime.receive import receive
from scenarist.dialog.runtime.turn import new_state, run_turn
from tests.engine.playing import DONE, NOW, scenario
from tests.languages.shop import IN_ENGLISH, IN_KOREAN, SHOP, Talk, shop


def test_words_follow_the_language_and_values_do_not():
    english, korean = Talk(language="en-GB").say(*IN_ENGLISH), Talk().say(*IN_KOREAN)
    assert english.said[0].startswith("Large on March 2, 2030, for ₩50,000.\n\nTerms")
    assert korean.said[0].startswith("2030년 3월 2일에 대형, 5만원입니다.")
    assert [each["label"] for each in english.turn["messages"][-1]["buttons"]] == ["Yes", "No"]
    assert english.turn["slots"] == korean.turn["slots"]
    assert english.turn["slots"]["phone"] == "+821023456789"
    assert english.turn["context"] == korean.turn["context"] == {"line": "대형 2030년 3월 2일"}
    assert (english.turn["language"], korean.turn["language"]) == ("en", "ko")


def test_the_currency_postal_codes_and_zone_stay_the_scenarios():
    talk = Talk(language="en").say("Order", "small")
    assert talk.turn["slots"] == {"size": "소형"}
    talk.now = NOW.replace(hour=20)  # the next day in Seoul
    assert talk.say("today", "$40").turn["slots"]["day"] == "2030-03-02"
    assert talk.said[0] == "Budget: please give the amount in KRW."
    talk.say("40000", "010-2345-6789").send(slots={"postal": "SW1A 1AA"})
    assert talk.where == ("order", "postal")


def test_a_translated_button_leads_where_its_source_does():
    assert Talk(language="en").say("Cake club").said == ["Joined."]


def test_a_translation_understands_its_own_examples_and_the_sources_words():
    talk = Talk(language="en").say("Order", "can I park my car there?")
    assert talk.said == ["Parking is free.", "Please tell me the size."]
    assert talk.say("대형").turn["slots"] == {"size": "large"}


def test_examples_may_be_given_one_by_one():
    one_by_one = {"intents.parking.examples": None, "intents.parking.examples.7": "Can I park there?"}
    assert Talk(shop(one_by_one), language="en").say("Can I park there?").said[0] == "Parking is free."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Hello", "en"),
        ("I would like a cake", "en"),
        ("cake", "en"),
        ("ok", "ko"),
        ("yes", "ko"),
        ("iPhone 15", "ko"),
        ("me@home.com", "ko"),
        ("cake 주문할게요", "ko"),
        ("1", "ko"),
    ],
)
def test_the_first_message_shows_the_language(text, language):
    assert Talk().say(text).turn["language"] == Talk(opening=text).turn["language"] == language


def test_a_file_is_not_the_first_message():
    talk = Talk()
    talk.send(file="cake.jpg")
    assert talk.say("I would like a cake").turn["language"] == "en"


def test_a_later_message_or_a_name_does_not():
    assert Talk().say("주문하기", "I want the large one").turn["language"] == "ko"
    named = scenario(
        {"ask": {"collect_slots": ["name"], "default_next": "done"}, "done": DONE},
        slots={"name": {"value_type": "person_name"}},
        translations={"ko": {"nodes.done.message": "끝."}},
    )
    assert Talk(named).say("김민수").turn["language"] == "en"
    assert Talk(named).say("제 이름은 김민수예요").said == ["끝."]


def test_a_callers_language_stands_and_a_preference_gives_way():
    assert Talk(language="ko").say("Hello there").turn["language"] == "ko"
    assert Talk(language="fr").turn["language"] == "ko"
    catalog = Catalog.of(from_json(SHOP))
    state = run_turn(catalog, new_state(catalog, {}, preferred=["fr-CH", "en-US", "ko"]), None, NOW).state
    assert state.language == "en"
    assert run_turn(catalog, state, receive("주문할게요"), NOW).state.language is None


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", "English|in English please|Can we continue in English?|Do you speak english|영어로 해주세요|영어로"),
        ("en", "Sorry, I don't speak Korean.|switch to English|I'd prefer English|영어로 바꿔 주실 수 있나요?"),
        ("ko", "한국어|한국말로 해줘|한국어 가능한가요?|영어 못해요|Korean please|change the language to Korean"),
        ("ko", "죄송한데 영어를 잘 못해요. 한국어로 부탁드립니다|한글로 보여주세요|다시 한국어로 할게요"),
        ("en", "pls english|my Korean is not good|Korean is hard for me. English please|English would be easier"),
        ("ko", "영어 말고 한국어로|한국어로 좀"),
        (None, "my English is not good|English is my major|영어 말고 수학으로"),
        (None, "English muffin|I teach English|영어 학원|영어|I am Korean|한국어 수업 신청할게요|not in English"),
        (
            None,
            "영어로 하지 마세요|영어로 된 안내서 보내주세요|Korean Air|send the receipt in English|I want Korean food",
        ),
    ],
)
def test_ways_of_asking_for_a_language(language, texts):
    for text in texts.split("|"):
        request = requested_language(text, ("ko", "en"))
        assert (request and request.language) == language, text


def test_switching_repeats_the_question_and_costs_no_try():
    talk = Talk().say("주문하기", "대형")
    for _ in range(4):
        assert talk.say("English please").said == ["Please tell me the day."]
        assert talk.say("한국어로 해주세요").where == ("order", "day")
    assert talk.turn["slots"] == {"size": "large"}
    talk.run(receive(None, language="en"))
    assert talk.said == ["Please tell me the day."]
    (logged,) = [each for each in talk.events if isinstance(each, ScenarioActivated) and each.language]
    assert logged.reason == "The user chose English, so the session goes on in it."


def test_a_consent_is_shown_whole_again_in_the_new_language():
    talk = Talk().say(*IN_KOREAN, "English")
    assert talk.said[0].startswith("Large on")
    assert talk.said[1] == "Do you agree to the terms?"
    assert "agreed" not in talk.hear("affirm", slots={"agreed": "yes"}, seen_turn=talk.turn["turn"] - 1)["slots"]


def test_a_question_about_languages_gets_its_answer():
    course = scenario(
        {"ask": {"collect_slots": ["course"], "default_next": "done"}, "done": DONE},
        slots={"course": {"value_type": "enum", "values": ["English", "Korean"]}},
        translations={"ko": {"nodes.done.message": "끝."}},
    )
    turn = Talk(course).say("Korean please").turn
    assert (turn["slots"], turn["language"]) == ({"course": "Korean"}, "en")


@pytest.mark.parametrize("key", ["slots.agreed.question", "nodes.terms.message", "nodes.terms.links.0.label"])
def test_a_language_that_lacks_a_consents_wording_is_not_spoken(key):
    talk = Talk(shop({key: None}), language="en").say("English please", *IN_KOREAN)
    assert talk.said[-1] == "약관에 동의하시나요?"


def test_what_is_missing_is_said_as_written_but_phrases_are_the_languages_own():
    talk = Talk(shop({"nodes.hello.message": None}, phrases={"ask": "{{ label }} 주세요."}), language="en")
    assert talk.said == ["어서 오세요."]
    assert talk.say("Order").said == ["Please tell me the size."]


def test_an_assistant_and_its_scenarios_switch_together():
    english = {"greeting": "Hi.", "scenarios.0.examples": ["I want to order a cake"]}
    members = [
        {"scenario": "shop", "examples": ["케이크 주문할래요"]},
        {"scenario": "plain", "examples": ["영업 시간"]},
    ]
    desk = {"slug": "desk", "language": "ko", "greeting": "안녕하세요.", "scenarios": members}
    plain = scenario({"only": {"message": "9시부터입니다.", "terminal": True}}, "plain", language="ko")
    talk = Talk(desk | {"translations": {"en": english}}, SHOP, plain)
    assert talk.say("I want to order a cake").said == ["Welcome."]
    assert talk.say("영업 시간").said[0] == "9시부터입니다."
    assert talk.say("한국어로 해줘").said == ["어서 오세요."]


def test_an_assistants_answers_cards_and_menu_are_translated():
    hours = {
        "label": "영업 시간",
        "answer": "9시부터입니다.",
        "cards": [{"title": "주말", "buttons": ["주말에도 여나요?"]}],
    }
    intents = {"hours": hours, "weekend": {"label": "주말에도 여나요?", "answer": "토요일만 엽니다."}}
    english = {
        "scenarios.0.description": "Order a cake",
        "intents.hours.label": "Opening hours",
        "intents.hours.examples": ["When do you open?"],
        "intents.hours.answer": "From nine.",
        "intents.hours.cards.0.title": "Weekends",
        "intents.hours.cards.0.buttons.0": "Tell me more",
        "intents.weekend.answer": "Saturdays only.",
    }
    members = [{"scenario": "shop", "description": "케이크 주문하기"}]
    desk = {"slug": "desk", "language": "ko", "scenarios": members, "intents": intents}
    talk = Talk(desk | {"translations": {"en": english}}, SHOP, opening="when do you open")
    (answer,) = [each for each in talk.turn["messages"] if "cards" in each]
    assert (answer["body"], answer["cards"][0]["title"]) == ("From nine.", "Weekends")
    assert talk.say("Tell me more").said[0] == "Saturdays only."
    assert talk.say("Order a cake").said == ["Welcome."]


def test_a_session_is_replayed_in_its_language():
    talk = Talk(language="en").say(*IN_ENGLISH[:3], "한국어", *IN_KOREAN[3:], "네")
    result = replay(talk.turns, talk.catalog, Catalog.of(from_json(SHOP)))
    assert result.verdict == "same"
    assert [each.reason.isascii() for each in result.routes] == [
        each.reason.isascii() for events in talk.turns for each in events if hasattr(each, "route")
    ]
    assert "holds" in result.routes[0].reason


def test_a_session_in_the_sources_language_stores_nothing_for_translations():
    with_them, without = Talk().say(*IN_KOREAN), Talk(SHOP | {"translations": {}}).say(*IN_KOREAN)
    assert msgspec.json.encode([with_them.state, with_them.turns]) == msgspec.json.encode(
        [without.state, without.turns]
    )
    assert "language" not in without.turn
