"""The `horsemill chase` commands, one module each."""
