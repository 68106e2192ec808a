"""Runs the command line for `python -m hitdice`."""

import sys

from hitdice.cli import main

sys.exit(main())
