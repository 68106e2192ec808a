"""The live DM screen."""
