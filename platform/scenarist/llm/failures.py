"""Why a call to a model gave no answer."""


class Failed(Exception):
    """Its argument is a `ModelUse.failure`."""
