"""`blackjack grade`: from a download of submissions to a gradebook, feedback and a report."""
