import pydantic
import pytest

from sessions_app.api.schemas import NewSession


@pytest.mark.parametrize(("key", "limit"), [("text", 4000), ("user_id", 256)])
def test_text_past_its_limit_is_refused_in_characters(key, limit):
    NewSession.model_validate({"scenario": "s", key: "가" * limit})
    with pytest.raises(pydantic.ValidationError, match=rf"at most {limit} characters \[type=string_too_long"):
        NewSession.model_validate({"scenario": "s", key: "가" * (limit + 1)})
