"""The edge of the firmware: everything that touches a real board. `pico.Pico` joins it up."""
