"""Downloads and rosters in, students and their sheets out."""
