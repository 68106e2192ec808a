# Hit Dice starts here. Press Ctrl-C for the REPL.
# ruff: noqa: E402
import gc

# The board compiles this install's source. If the compiler's garbage filled the heap, the
# compiled code would fragment the heap, and leave no block large enough for the next module.
gc.threshold(4096)

from hitdice_device.boot import main

main()
