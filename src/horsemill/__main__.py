from horsemill.cli import main

main()
