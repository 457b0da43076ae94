import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarist.dialog.language.redaction import redact


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("900115-1234567", "900115-*******"),
        ("주민번호는9001152234567입니다", "주민번호는900115-*******입니다"),
        ("900115 - 1234567", "900115-*******"),
        ("９００１１５－１２３４５６７", "900115-*******"),
        ("19900115-1234567", "19900115-*******"),
        ("010-1234-5678 050228 3234567", "010-1234-5678 050228-*******"),
        ("4111 1111 1111 1111 12/29", "**** **** **** **** 12/29"),
        ("5555.5555.5555.4444", "****.****.****.****"),
        ("3782-822463-10005", "****-******-*****"),
        ("it is 4111111111111111.", "it is ****************."),
        ("４１１１　１１１１　１１１１　１１１１", "****　****　****　****"),
        ("41 11 11 11 11 11 11 11", "** ** ** ** ** ** ** **"),
        ("4222222222222", "*************"),
        ("카드번호 1234-5678-9012-3456", "카드번호 ****-****-****-****"),
        ("1234-5678-9012-3456", "****-****-****-****"),
        ("pay for my order with 4111111111111111", "pay for my order with ****************"),
        ("주문할게요 900115-1234567", "주문할게요 900115-*******"),
    ],
)
def test_numbers_are_masked(text, masked):
    assert redact(text) == masked
    assert redact(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "no digits",
        "900115",
        "010-1234-5678",
        "+82 10 1234 5678",
        "+8210123456789",
        "010-1234-5678 010-8765-4321",
        "1,000,000,000,000,000원",
        "1990-01-15 06236 101",
        "2027-01-02 2027-01-09",
        "order 112-1234567-1234567",
        "주문번호 2026010212345678",
        "주문번호 2601021234567",
        "order number 4000001234567899",
        "ISBN 9788936434120",
    ],
)
def test_other_numbers_are_left(text):
    assert redact(text) == text


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789 -.가", max_size=60), st.sampled_from(["", " ", "-", "."]))
def test_a_card_is_masked_whatever_surrounds_it(noise, gap):
    assert gap.join(["4012", "8888"]) not in redact(
        f"{noise}번 {gap.join(['4012', '8888', '8888', '1881'])} 및 {noise}"
    )
