"""Where the command starts. It imports next to nothing at first, so that even the earliest Ctrl-C is quiet."""

INTERRUPTED = 130


def main() -> None:
    try:
        from notables import cli

        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


if __name__ == "__main__":
    main()
