"""Draws the display's pixels as an image that looks like a two-colour OLED."""

from PIL import Image

from hitdice_device.hardware import BRIGHT, DIM, OFF

WIDTH, HEIGHT = 128, 64
HEADER = 16  # this many rows at the top are yellow, and the rest are blue
Colour = tuple[int, int, int]
DARK: Colour = (6, 8, 14)
_YELLOW, _BLUE = (255, 214, 64), (120, 214, 255)
_STRENGTH = {OFF: 0.0, DIM: 0.45, BRIGHT: 1.0}


def lit_colour(row: int, light: int) -> Colour:
    """Return the colour of a lit pixel in this row, at the brightness level `light`."""
    full = _YELLOW if row < HEADER else _BLUE
    red, green, blue = (
        round(dark + (lit - dark) * _STRENGTH[light]) for dark, lit in zip(DARK, full, strict=True)
    )
    return red, green, blue


def picture(frame: bytes, light: int = BRIGHT, scale: int = 4) -> Image.Image:
    """Return an image with each pixel as a square of side `scale`, in a two-pixel dark margin."""
    # Each pixel's index in the palette: 0 for dark, 1 for yellow and 2 for blue.
    shades = bytes(
        (frame[(y >> 3) * WIDTH + x] >> (y & 7) & 1) * (1 if y < HEADER else 2)
        for y in range(HEIGHT)
        for x in range(WIDTH)
    )
    image = Image.new("P", (WIDTH + 4, HEIGHT + 4))
    image.paste(Image.frombytes("P", (WIDTH, HEIGHT), shades), (2, 2))
    image.putpalette([*DARK, *lit_colour(0, light), *lit_colour(HEADER, light)])
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def sheet(pictures: list[Image.Image], columns: int = 3, gap: int = 8) -> Image.Image:
    """Return the pictures arranged in a grid, on a transparent background."""
    width, height = pictures[0].width + gap, pictures[0].height + gap
    columns = min(columns, len(pictures))
    rows = -(-len(pictures) // columns)
    image = Image.new("RGBA", (columns * width - gap, rows * height - gap))
    for index, tile in enumerate(pictures):
        image.paste(tile.convert("RGB"), (index % columns * width, index // columns * height))
    return image
