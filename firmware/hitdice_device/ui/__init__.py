"""Drawing, and the general kinds of screen, such as menus and pages. It knows no game."""
