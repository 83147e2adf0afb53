"""What a student types in a running notebook, and help with their slips there."""
