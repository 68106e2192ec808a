"""Full-screen terminal apps: the DM screen, the virtual device and the demo."""
