"""The Blackjack course: a file for each task, and the judges that know the game."""
