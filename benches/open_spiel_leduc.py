"""Prints the iterations and the seconds that OpenSpiel's CFR+ takes to bring Leduc poker within a tolerance."""

import sys
import time

import pyspiel

# Exploitability is checked after each batch. That time is not counted.
BATCH: int = 25


def main(tolerance: float) -> None:
    game = pyspiel.load_game("leduc_poker")
    solver = pyspiel.CFRPlusSolver(game)
    iterations = 0
    seconds = 0.0
    while pyspiel.exploitability(game, solver.average_policy()) > tolerance:
        started = time.perf_counter()
        for _ in range(BATCH):
            solver.evaluate_and_update_policy()
        seconds += time.perf_counter() - started
        iterations += BATCH
    print(iterations, seconds)


main(float(sys.argv[1]))
