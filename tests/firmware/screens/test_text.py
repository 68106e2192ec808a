import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hitdice.virtual import framebuf
from hitdice_device.ui import text
from hitdice_device.ui.text import BIG, NORMAL, SMALL, fit, wrap

FONTS = [SMALL, NORMAL, BIG]
ASCII = "".join(map(chr, range(0x21, 0x7F)))
SIGNS = "−–…×→←↑↓▲▼►◄✓✗★♥†·½⅓⅔"
WORLD = "ÉéÖöÅåÑñÇçßØøŁłŐőČčŞşȘșİıΩωάЖжЁёЇїҐ"
names = st.text(st.sampled_from(ASCII + SIGNS + WORLD + "李王😀" + " " * 20), max_size=40)


def columns(font, words, ink=1):
    """The drawn text, as one number for each column of pixels."""
    width = font.width(words) + 2
    buffer = bytearray(width * 3)
    fb = framebuf.FrameBuffer(buffer, width, 24, framebuf.MONO_VLSB)
    fb.fill(1 - ink)
    assert font.draw(fb, words, 0, 0, ink) == font.width(words)
    return tuple(int.from_bytes(buffer[x::width], "little") for x in range(width))


def is_box(character):
    drawn = columns(SMALL, character)
    return len(drawn) == 9 and drawn[0] == drawn[5] == 0xFF


@pytest.mark.parametrize("font", FONTS)
def test_every_glyph_has_ink_within_its_rows_and_a_gap_after_it(font):
    for character in ASCII + SIGNS + "李" + "".join(map(chr, range(0xAE, 0x460))):
        drawn = columns(font, character)
        assert 0 < max(drawn) < 1 << font.height, character
        assert drawn[-3:] == (0, 0, 0), character


def test_accents_signs_greek_and_cyrillic_have_real_glyphs():
    assert is_box("李")
    assert [character for character in ASCII + SIGNS + WORLD if is_box(character)] == []


@pytest.mark.parametrize("font", FONTS)
def test_characters_look_different_even_when_the_font_lacks_them(font):
    characters = ASCII + "Éé😀😁" + "".join(map(chr, range(0x674E, 0x6800))) + "王"
    assert len({columns(font, character) for character in characters}) == len(characters)


@pytest.mark.parametrize("font", FONTS)
def test_digits_are_equally_wide_and_letters_are_not(font):
    assert len({font.width(digit) for digit in "0123456789"}) == 1
    assert font.width("!") < font.width("m")


def test_dark_ink_is_the_negative_of_light_ink():
    light, dark = columns(NORMAL, "Éowyn 李"), columns(NORMAL, "Éowyn 李", ink=0)
    assert [column ^ 0xFFFFFF for column in dark] == list(light)


def test_the_glyph_cache_stays_bounded():
    columns(BIG, "".join(map(chr, range(0x400, 0x500))))
    assert all(len(font._rare) <= text._MAX_RARE for font in FONTS)


def test_fit_steps_down_through_the_fonts_and_keeps_a_foes_number():
    name = "Hobgoblin Chief 12"
    for font in FONTS:
        assert fit(name, font.width(name), BIG) == (font, name)
    for width in range(25, SMALL.width(name)):
        font, short = fit(name, width)
        assert font is SMALL and short.startswith("H") and short.endswith("12") and "…" in short


def test_fit_does_not_mix_sizes_in_one_name():
    assert fit("Łukasz", 128, BIG)[0] is NORMAL
    assert fit("Zoë −2", 128, BIG)[0] is BIG


@given(names, st.integers(6, 128), st.sampled_from(FONTS))
@example("00", 6, SMALL)
def test_fitted_text_fits_and_is_never_cut_silently(name, width, largest):
    font, shown = fit(name, width, largest)
    assert font.width(shown) <= width
    assert shown == name or "…" in shown


@given(names, st.integers(14, 128), st.sampled_from(FONTS))
def test_wrapped_text_fits_and_loses_nothing(words, width, font):
    lines = wrap(words, width, font)
    assert all(font.width(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")


def test_wrap_breaks_between_words_and_at_newlines():
    lines = wrap("No fireballs left today\nRest", NORMAL.width("No fireballs"), NORMAL)
    assert lines == ["No fireballs", "left today", "Rest"]
