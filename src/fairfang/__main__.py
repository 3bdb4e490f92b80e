"""`python -m fairfang`."""

from .cli import main

main()
