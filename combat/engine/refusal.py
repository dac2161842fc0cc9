class Refusal(Exception):  # noqa: N818 - the table's word, and no fault of the program
    """A command that the rules do not allow, in words that a person can read."""

    def __init__(self, message: str, *, field: str = "", overrulable: bool = False) -> None:
        super().__init__(message)
        self.field = field
        self.overrulable = overrulable
