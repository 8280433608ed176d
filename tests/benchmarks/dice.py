"""Dice beside icepool, and the times of large sums and draws: python -m tests.benchmarks.dice

icepool remembers its answers, so each measurement is made in a fork that has worked out nothing.
"""

import multiprocessing
import statistics
import time

import icepool

from boardgames_core import Bag, Dice, Die

MIXED = [4, 6, 8, 10, 12] * 5
POOLS = [
    ("8d6", [6] * 8, "highest", 3),
    ("25d6", [6] * 25, "highest", 3),
    ("25d6", [6] * 25, "lowest", 20),
    ("25d20", [20] * 25, "highest", 12),
    ("d4 to d12, one each", MIXED[:5], "highest", 2),
    ("d4 to d12, five each", MIXED, "highest", 12),
    ("d4 to d12, five each", MIXED, "lowest", 3),
    ("d4 to d12, five each", MIXED, "lowest", 12),
    ("d2 to d26", range(2, 27), "lowest", 12),
]


def seconds(work):
    """The CPU time of a first call."""
    context = multiprocessing.get_context("fork")
    answer = context.Value("d")

    def measure():
        (Die(2) * 2).highest(), icepool.d2.pool(2).highest(1).sum()  # pay for the fork's pages
        start = time.process_time()
        work()
        answer.value = time.process_time() - start

    child = context.Process(target=measure)
    child.start()
    child.join()
    assert child.exitcode == 0
    return answer.value


def compare(name, ours, theirs, runs=5):
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(runs)]
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"{name:36}{1000 * min(pairs)[0]:9.1f} ms {ratio:7.3f} of icepool's time", flush=True)


def compare_pool(name, sides, end, keep):
    compare(
        f"{name}, {end} {keep}",
        lambda: getattr(Dice(map(Die, sides)), end)(keep),
        lambda: getattr(icepool.Pool([icepool.d(n) for n in sides]), end)(keep).sum(),
    )


if __name__ == "__main__":
    for pool in POOLS:
        compare_pool(*pool)
    compare(
        "10d6, unordered", lambda: (Die(6) * 10).unordered, lambda: icepool.d6.pool(10).expand()
    )
    compare("30d100, total", lambda: Dice.parse("30d100").total, lambda: 30 @ icepool.d100)
    print(f"100d100, total {seconds(lambda: Dice.parse('100d100').total):.2f} s")
    print(f"4 of 52 cards  {seconds(lambda: Bag(range(52)).draw_several(4)):.2f} s")
