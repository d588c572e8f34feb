"""The ways that an agent can face."""

RIGHT, UP, LEFT, DOWN = range(4)
