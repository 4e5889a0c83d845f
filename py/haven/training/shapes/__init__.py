"""Fits what the fair player of Pyramid and TriPeaks needs: `python -m haven.training.shapes`."""
