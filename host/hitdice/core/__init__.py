"""What every front end needs to open a campaign, take actions, view it and follow changes."""
