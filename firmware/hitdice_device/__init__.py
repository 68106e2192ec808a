"""The Hit Dice firmware. Only `drivers` touches hardware."""
