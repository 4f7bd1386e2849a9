"""The parts of bench/peers.py and bench/scaling.py."""
