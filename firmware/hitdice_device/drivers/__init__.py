"""The code for a board's parts: display, keys, USB and sound. `setup` puts them together."""
