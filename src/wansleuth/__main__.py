"""`python -m wansleuth`."""

from wansleuth.cli.main import main

if __name__ == "__main__":
    main()
