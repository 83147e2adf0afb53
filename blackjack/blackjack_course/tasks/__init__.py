"""A file for each task of the Blackjack sheets, written as a teacher writes one."""
