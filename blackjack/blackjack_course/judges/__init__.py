"""Judges that know Blackjack. Those that fit any subject are in `tutor/judges`."""
