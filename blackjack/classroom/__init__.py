"""The teacher's side: sheets, handouts and marking."""
