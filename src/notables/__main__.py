from notables.cli import main

main()
