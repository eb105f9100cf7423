"""How a reader refuses a document. `parse` adds the file's name."""

MAX_DEPTH = 200


class Unreadable(Exception):
    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem, line)
        self.problem, self.line = problem, line

    @classmethod
    def too_deep(cls) -> "Unreadable":
        return cls(f"the markup is nested more than {MAX_DEPTH} deep")
