import sys

from hitdice.cli import main

sys.exit(main())
