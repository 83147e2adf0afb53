"""Makes `python -m blackjack` the same as the `blackjack` command."""

from blackjack.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
