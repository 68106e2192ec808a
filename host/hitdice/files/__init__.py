"""What the DM loads and saves: parties, homebrew, rooms and exports."""
