"""What people see: the panel, the charts and the terminal game."""
