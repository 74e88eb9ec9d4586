"""What a designer asks of a solved game: maps, fair starts, the sheet, play-outs and exports."""
