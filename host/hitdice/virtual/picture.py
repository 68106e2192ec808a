"""The display as a picture, looking like a two-colour OLED."""

from PIL import Image

from hitdice_device.hardware import BRIGHT, DIM, OFF

WIDTH, HEIGHT, HEADER = 128, 64, 16
Colour = tuple[int, int, int]
DARK: Colour = (6, 8, 14)
_YELLOW, _BLUE = (255, 214, 64), (120, 214, 255)
_STRENGTH = {OFF: 0.0, DIM: 0.45, BRIGHT: 1.0}


def glow(row: int, light: int) -> Colour:
    """The colour of a lit pixel in this row."""
    full = _YELLOW if row < HEADER else _BLUE
    red, green, blue = (
        round(dark + (lit - dark) * _STRENGTH[light]) for dark, lit in zip(DARK, full, strict=True)
    )
    return red, green, blue


def picture(frame: bytes, light: int = BRIGHT, scale: int = 4) -> Image.Image:
    """Each pixel as a square of `scale`, inside a dark margin of two pixels."""
    shades = bytes(
        (frame[(y >> 3) * WIDTH + x] >> (y & 7) & 1) * (1 if y < HEADER else 2)
        for y in range(HEIGHT)
        for x in range(WIDTH)
    )
    image = Image.new("P", (WIDTH + 4, HEIGHT + 4))
    image.paste(Image.frombytes("P", (WIDTH, HEIGHT), shades), (2, 2))
    image.putpalette([*DARK, *glow(0, light), *glow(HEADER, light)])
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def sheet(pictures: list[Image.Image], columns: int = 3, gap: int = 8) -> Image.Image:
    """Several pictures in a grid, on a clear background."""
    width, height = pictures[0].width + gap, pictures[0].height + gap
    columns = min(columns, len(pictures))
    rows = -(-len(pictures) // columns)
    image = Image.new("RGBA", (columns * width - gap, rows * height - gap))
    for place, each in enumerate(pictures):
        image.paste(each.convert("RGB"), (place % columns * width, place // columns * height))
    return image
