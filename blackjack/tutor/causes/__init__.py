"""Finds where an answer is wrong and why, and says only what it has tested.

A new kind of cause gets its words in `kinds.py`, and its proof in one of these:

- `edits/`, if a small edit can mend it. `search.py` then tries that edit.
- `traces.py` or `reading.py`, if the steps of the failing call or its code show it.

The cause of an exception has both its words and its proof in `exceptions.py`.
"""
