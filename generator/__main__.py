"""`python -m generator` is the `tripsheet` command."""

from generator.cli.main import run

if __name__ == "__main__":
    run()
