"""What a failing call did: its steps, its values, and the listing that shows them."""
