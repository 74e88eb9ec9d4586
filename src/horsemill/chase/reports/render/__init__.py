"""The reports' values as text, pictures, HTML and PRISM models. Nothing here computes a chance.

`digits`, `wording` and `rulebook` put numbers and games into words. A sheet becomes `sections` and a map a
`shading`, which the terminal (`text`, `text_map`), `figures` and `pages` then all show alike.
"""
