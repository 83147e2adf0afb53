"""Two modules of `blackjack_course/judges`, under the names that `@exercise` files import."""
