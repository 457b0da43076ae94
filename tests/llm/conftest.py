from pathlib import Path

import pytest

from scenarist.llm import Models
from scenarist.terminal.documents import load
from tests.scripted_model import ScriptedModel


@pytest.fixture
def endpoint(monkeypatch):
    with ScriptedModel() as model:
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        yield model


@pytest.fixture
def models(endpoint):
    return Models("reader", "writer")


@pytest.fixture(scope="session")
def card():
    return load(Path(__file__).parents[2] / "fixtures/card_issuance.json")[0]


@pytest.fixture(scope="session")
def booking():
    return load(Path(__file__).parents[2] / "fixtures/restaurant_booking.json")[0]
