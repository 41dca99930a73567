"""What one agent can be made to produce, and what a team adds."""
