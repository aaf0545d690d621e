from hedgeapp.cli import main

main()
