"""The ground that compiled Morris code stands on: its decorators, and portable scalar primitives."""
