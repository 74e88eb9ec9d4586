"""A position as text or as a picture.

oneline.py, fen.py and grid.py each hold one form. sketch.py and svg.py draw a board, and diagram.py reads the
drawing back. reader.py recognises the form of each entry in a text, and hands it to its module.
"""
