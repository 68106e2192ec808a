"""An open campaign, for any front end: act on it, ask for answers, view it and follow it."""
