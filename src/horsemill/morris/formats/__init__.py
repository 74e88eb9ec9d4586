"""Text to positions and games and back, one module a format. Nothing here touches a file."""
