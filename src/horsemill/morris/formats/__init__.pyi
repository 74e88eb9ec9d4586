from .drawing import draw_diagram as draw_diagram
from .drawing import draw_svg as draw_svg
from .drawing import write_grid as write_grid
from .fen import write_fen as write_fen
from .games import read_game as read_game
from .positions import read_position as read_position
from .writers import writer_of as writer_of
