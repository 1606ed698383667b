"""`python -m cardslap_sim` is `cardslap-sim`."""

from cardslap_sim.cli import main

main()
