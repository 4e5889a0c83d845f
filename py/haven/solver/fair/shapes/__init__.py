"""The fair player of Pyramid and TriPeaks."""

from haven.solver.fair.shapes.judge import judge as judge
from haven.solver.fair.shapes.player import think as think
