"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """A config, data file, method or history that cannot be used. The message says why."""
