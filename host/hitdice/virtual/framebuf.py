"""The part of MicroPython's `framebuf` that the firmware uses, for CPython.

In MONO_VLSB a byte is a column of eight pixels, and a row of bytes is a page. For speed, a run of
bytes is changed at once, as one integer or through a translation table. In GS8 a byte is a pixel,
and a picture in that format can only be filled, or copied to another.
"""

from functools import cache, lru_cache

MONO_VLSB, GS8 = 0, 6

Patch = tuple[int, int, int]  # page, bits to keep, bits to set


@cache
def _paint_table(mask: int, lit: bool) -> bytes:
    """Return a `bytes.translate` table that sets the bits of `mask` if `lit`, or clears them."""
    return bytes(byte | mask if lit else byte & ~mask for byte in range(256))


@lru_cache(maxsize=16384)
def _patches(
    pixels: bytes, shape: tuple[int, int, int], shift: int, paints: tuple[int, int]
) -> tuple[Patch, ...]:
    """Return the change that a blit makes to each page, with the source moved `shift` rows down.

    `paints` holds the colours that the source's dark and lit pixels are drawn in. A colour of -1 is
    transparent.
    """
    width, height, stride = shape
    column_mask = (1 << height) - 1
    dark_paint, lit_paint = paints
    touched, lit = [], []  # for each column, the pixels that are drawn and those that end up lit
    for x in range(width):
        column = int.from_bytes(pixels[x::stride], "little") & column_mask
        dark = column_mask ^ column
        touched_bits = (dark if dark_paint >= 0 else 0) | (column if lit_paint >= 0 else 0)
        lit_bits = (dark if dark_paint > 0 else 0) | (column if lit_paint > 0 else 0)
        touched.append(touched_bits << shift)
        lit.append(lit_bits << shift)

    def page_bits(columns: list[int], page: int) -> int:
        """Return one page's byte of every column, joined into one integer."""
        return int.from_bytes(bytes(column >> 8 * page & 0xFF for column in columns))

    return tuple(
        (page, ~page_bits(touched, page), page_bits(lit, page))
        for page in range((height + shift + 7) >> 3)
        if page_bits(touched, page)
    )


class FrameBuffer:
    """A picture held in a buffer, with the same drawing methods as MicroPython's class."""

    def __init__(
        self,
        buffer: bytearray | memoryview,
        width: int,
        height: int,
        format: int,
        stride: int | None = None,
        /,
    ) -> None:
        stride = width if stride is None else stride
        if format not in (MONO_VLSB, GS8):
            raise ValueError("invalid format")
        if memoryview(buffer).readonly:
            raise TypeError("object with buffer protocol required")
        self._grey = format == GS8
        size = ((height if self._grey else (height + 7) // 8) - 1) * stride + width
        if width < 1 or height < 1 or stride < width or len(buffer) < size:
            raise ValueError("the buffer does not hold a picture of that size")
        self._buffer = buffer
        self._shape = (width, height, stride)
        self._width, self._height, self._stride = self._shape

    def fill(self, colour: int, /) -> None:
        if not self._grey:
            self.fill_rect(0, 0, self._width, self._height, colour)
            return
        for start in range(0, self._height * self._stride, self._stride):
            self._buffer[start : start + self._width] = bytes([colour]) * self._width

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int, /) -> None:
        left, right = max(x, 0), min(x + width, self._width)
        top, bottom = max(y, 0), min(y + height, self._height)
        if left >= right or top >= bottom:
            return
        buffer = self._buffer
        row_mask = (1 << bottom) - (1 << top)
        for page in range(top >> 3, (bottom + 7) >> 3):
            run = slice(page * self._stride + left, page * self._stride + right)
            buffer[run] = bytes(buffer[run]).translate(
                _paint_table(row_mask >> 8 * page & 0xFF, colour != 0)
            )

    def hline(self, x: int, y: int, width: int, colour: int, /) -> None:
        self.fill_rect(x, y, width, 1, colour)

    def vline(self, x: int, y: int, height: int, colour: int, /) -> None:
        self.fill_rect(x, y, 1, height, colour)

    def rect(
        self, x: int, y: int, width: int, height: int, colour: int, fill: bool = False, /
    ) -> None:
        if fill:
            self.fill_rect(x, y, width, height, colour)
            return
        self.hline(x, y, width, colour)
        self.hline(x, y + height - 1, width, colour)
        self.vline(x, y, height, colour)
        self.vline(x + width - 1, y, height, colour)

    def pixel(self, x: int, y: int, colour: int | None = None, /) -> int | None:
        if not (0 <= x < self._width and 0 <= y < self._height):
            return None
        index, bit = (y >> 3) * self._stride + x, y & 7
        if colour is None:
            return self._buffer[index] >> bit & 1
        if colour != 0:
            self._buffer[index] |= 1 << bit
        else:
            self._buffer[index] &= ~(1 << bit)
        return None

    def line(self, x1: int, y1: int, x2: int, y2: int, colour: int, /) -> None:
        width, height = abs(x2 - x1), abs(y2 - y1)
        steps = max(width, height, 1)
        x_sign, y_sign = (1 if x2 > x1 else -1), (1 if y2 > y1 else -1)
        for step in range(steps + 1):
            # Halves round away from the start, as they do on the device.
            x = (2 * step * width + steps) // (2 * steps)
            y = (2 * step * height + steps) // (2 * steps)
            self.pixel(x1 + x * x_sign, y1 + y * y_sign, colour)

    def blit(
        self,
        source: "FrameBuffer",
        x: int,
        y: int,
        key: int = -1,
        palette: "FrameBuffer | None" = None,
        /,
    ) -> None:
        if self._grey:
            self._copy(source, x, y)
            return
        dark, lit = (0, 1) if palette is None else (palette._buffer[0] & 1, palette._buffer[1] & 1)
        paints = (-1 if dark == key else dark, -1 if lit == key else lit)
        width, height, stride = source._shape
        pixels = bytes(source._buffer[: (height + 7 >> 3) * stride])
        patches = _patches(pixels, (width, height, stride), y & 7, paints)
        if x < 0 or y < 0 or x + width > self._width or y + height > self._height:
            self._blit_clipped(patches, x, y >> 3, width)
            return
        buffer, stride = self._buffer, self._stride
        origin = (y >> 3) * stride + x
        for page, keep, ink in patches:
            start = origin + page * stride
            run = int.from_bytes(buffer[start : start + width]) & keep | ink
            buffer[start : start + width] = run.to_bytes(width)

    def _copy(self, source: "FrameBuffer", x: int, y: int) -> None:
        """Copy a GS8 picture to (x, y), clipped to this picture's edges."""
        left, right = max(x, 0), min(x + source._width, self._width)
        if left >= right:
            return
        for row in range(max(y, 0), min(y + source._height, self._height)):
            target_row = row * self._stride
            source_row = (row - y) * source._stride - x
            pixels = source._buffer[source_row + left : source_row + right]
            self._buffer[target_row + left : target_row + right] = pixels

    def _blit_clipped(self, patches: tuple[Patch, ...], x: int, top_page: int, width: int) -> None:
        """Apply patches a byte at a time, for a source that overlaps this picture's edge."""
        for page, keep, ink in patches:
            page += top_page
            if not 0 <= page * 8 < self._height:
                continue
            row_mask = (1 << self._height - page * 8) - 1 & 0xFF
            for column in range(max(x, 0), min(x + width, self._width)):
                index = page * self._stride + column
                shift = 8 * (x + width - 1 - column)
                kept = self._buffer[index] & (keep >> shift | ~row_mask)
                self._buffer[index] = kept | (ink >> shift & row_mask)
