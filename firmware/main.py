# Hit Dice starts here. Press Ctrl-C for the REPL.
from hitdice_device.boot import main

main()
