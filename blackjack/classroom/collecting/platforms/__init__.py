"""A reader for each learning platform. It is given a whole download, and takes what it knows.

A new platform is a module here and a line below. What goes back to it is in reports/uploads/.
"""

from blackjack.classroom.collecting.platforms import (
    blackboard,
    brightspace,
    canvas,
    moodle,
    nbgrader,
    teams,
)
from blackjack.classroom.collecting.platforms.reader import Platform

PLATFORMS = (
    Platform("moodle", "Moodle", moodle.read, moodle.read_roster),
    Platform("blackboard", "Blackboard", blackboard.read),
    Platform("brightspace", "Brightspace", brightspace.read),
    Platform("teams", "Teams", teams.read),
    Platform("nbgrader", "nbgrader", nbgrader.read),
    Platform("canvas", "Canvas", canvas.read, canvas.read_roster),
)
