"""Random drawing, printed as checksums. Runs on MicroPython and, with the stand-in, on CPython."""

from binascii import crc32

import framebuf

from hitdice_device.ui import text

WORDS = ("Orc Chief 2d10", "Éowyn − 66⅔", "李 王 😀", "Жанна ► Ωμέγα", "gjpqy|_", "")


class Numbers:
    value = 1

    def between(self, low, high):
        self.value = self.value * 48271 % 2147483647
        return low + self.value % (high - low + 1)


def picture(pick, width, height, stride):
    buffer = bytearray(pick(0, 255) for _ in range((height + 7) // 8 * stride))
    return buffer, framebuf.FrameBuffer(buffer, width, height, framebuf.MONO_VLSB, stride)


def scribble():
    pick = Numbers().between
    for width, height, stride in ((128, 64, 128), (37, 21, 40)):
        buffer, fb = picture(pick, width, height, stride)
        for _ in range(2500):
            x, y = pick(-15, width + 5), pick(-15, height + 5)
            w, h, colour = pick(-2, 40), pick(-2, 30), pick(0, 2)
            font = (text.SMALL, text.NORMAL, text.BIG)[pick(0, 2)]
            source = picture(pick, pick(1, 12), pick(1, 20), 12)[1]
            calls = (
                ("fill_rect", x, y, w, h, colour),
                ("rect", x, y, w, h, colour),
                ("rect", x, y, w, h, colour, True),
                ("hline", x, y, w, colour),
                ("vline", x, y, h, colour),
                ("line", x, y, pick(-15, width + 5), pick(-15, height + 5), colour),
                ("pixel", x, y, colour),
                ("pixel", x, y),
                ("blit", source, x, y),
                ("blit", source, x, y, pick(-1, 1)),
                ("blit", source, x, y, pick(-1, 1), picture(pick, 2, 1, 2)[1]),
                ("text", WORDS[pick(0, 5)], x, y, colour & 1),
            )
            name, *arguments = calls[pick(0, 11)] if pick(0, 99) else ("fill", colour)
            if name == "text":
                answer = font.draw(fb, *arguments), text.fit(arguments[0], w, font)[1]
            else:
                answer = getattr(fb, name)(*arguments), ""
            yield "%s %s %s %d" % (name, answer[0], answer[1], crc32(buffer))


if __name__ == "__main__":
    for line in scribble():
        print(line)
