"""The edge of the firmware: everything that touches a real board. `setup` joins it up."""
