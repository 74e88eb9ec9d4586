"""The `horsemill morris` commands, one module each."""
