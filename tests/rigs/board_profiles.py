"""Profiles for the parts in a hobbyist's drawer."""

I2C = '[display]\ncontroller = "ssd1306"\nsda = 4\nscl = 5\n'
THREE = "[buttons]\nup = 10\ndown = 11\nok = 12\n"
FOUR = THREE + "back = 13\n"
KNOB = I2C + "[encoder]\nCLK = 10\nDT = 11\nSW = 12\n"
SSD1315 = I2C.replace("1306", "1315") + FOUR
NO_CHIP_SELECT = '[display]\ncontroller = "sh1106"\nSCL = 18\nSDA = 19\nRES = 20\nDC = 21\n' + FOUR
ACTIVE_HIGH = I2C + FOUR + "active_high = true\n"
TILT = I2C + FOUR + "tilt = 14\n"
BATTERY = "battery = true\n" + I2C + FOUR


def saved(folder, text):
    (folder / "mine.toml").write_text(text, "utf-8")
    return str(folder / "mine.toml")
