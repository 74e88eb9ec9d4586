"""Analysis, review, puzzles and an opponent: from the tables where they exist, and by search elsewhere."""
