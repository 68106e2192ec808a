"""The step game on the laptop."""
