"""Random tables: the built-in ones, a campaign's collection of them, and rolling on one."""
