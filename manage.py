#!/usr/bin/env python
from cardbase.cli import main

if __name__ == "__main__":
    main()
