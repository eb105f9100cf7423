"""What can go wrong that a user can put right. The command line prints these as one line."""

from os import PathLike


class NotablesError(Exception):
    """The base of every error that is about the input or the surroundings, and not a bug."""


class InputError(NotablesError):
    """A file cannot be used. Reads as ``people.csv:12: 'soon' is not a year``."""

    def __init__(self, source: str | PathLike[str], problem: str, line: int | None = None) -> None:
        super().__init__(source, problem, line)
        self.source, self.problem, self.line = str(source), problem, line

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.problem}"


class StoreError(NotablesError):
    """The graph cannot be opened, read or written."""


class ModelError(NotablesError):
    """A model is missing, of another format, or cannot be trained from what was given."""


class ServiceError(NotablesError):
    """A web service failed, or gave an answer that is not whole."""
