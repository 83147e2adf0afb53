"""Judges that fit any subject. Those that know Blackjack are in `blackjack_course/judges`."""
