"""Whole conversations on generated fabrics, scored turn by turn."""
