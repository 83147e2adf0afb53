"""Judges that fit any subject. Most tasks need only `comparison`."""
