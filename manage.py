#!/usr/bin/env python3
from hedgeapp.cli import main

if __name__ == "__main__":
    main()
