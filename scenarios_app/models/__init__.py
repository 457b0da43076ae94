from scenarios_app.models.access import ApiKey, Endpoint, Keyring
from scenarios_app.models.documents import Assistant, Revision, Scenario

__all__ = ["ApiKey", "Assistant", "Endpoint", "Keyring", "Revision", "Scenario"]
