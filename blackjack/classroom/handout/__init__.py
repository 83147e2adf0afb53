"""What a class is given: folders, zips and a course for nbgrader."""
