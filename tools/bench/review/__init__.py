"""The parts of terrain-baked-review.py."""
