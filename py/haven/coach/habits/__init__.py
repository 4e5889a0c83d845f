"""What a player keeps missing: the quiet review of finished games, and what it adds up to."""
