"""Pyramid and TriPeaks. Each has a search of its own, on sets of places held as integers."""
