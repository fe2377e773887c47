"""Has moved to tests/rig.py."""

from tests.rig import *  # noqa: F403
