"""What goes on inside games: each seat's chances, the shape that they give, and board maps."""
