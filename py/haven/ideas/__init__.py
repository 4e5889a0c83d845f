"""The named ideas of each game: what following one means, and the facts that show it."""
