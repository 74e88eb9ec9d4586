"""What a game is. Text becomes a `Board`, `Piece`s and a `Game`; nothing here needs NumPy."""
