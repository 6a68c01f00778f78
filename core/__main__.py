"""`python -m core`, for a checkout that is not installed."""

from .cli.commands import main

if __name__ == "__main__":
    main()
