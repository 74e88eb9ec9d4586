"""Games as text. writers.py lists the formats and what each cannot hold; movetext.py lays them out."""
