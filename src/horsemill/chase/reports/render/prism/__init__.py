"""A game as a model in the PRISM language, so that a model checker can check our answers.

`pieces` gives each piece its variables. A *step* is one move of one piece, as a guard and an update: by an
offset on a grid (`grid_steps`), and from a table elsewhere (`table_steps`). `turns` makes commands of the
steps, or of the moves that `strategy` writes out for two best sides, and `model` puts the file together.
"""
