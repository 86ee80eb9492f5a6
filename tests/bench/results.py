"""The rows of the benchmark's table, and how each is judged."""

import math
from dataclasses import dataclass

MIB = 1 << 20
ALLOWANCE = 64 * MIB
# A job is held by a limit when it takes no longer than this many times the limit alone.
NEAR_LIMIT = 1.25

HEADING = (f"{'job':48}{'Riffle':>9}{'peak':>10}  {'peer':12}{'time':>9}{'peak':>10}"
           f"{'ratio':>8}{'target':>8}")


@dataclass(frozen=True)
class Run:
    """One side's best time, and the most memory that it took."""

    name: str
    seconds: float
    peak: int = 0
    budget: int | None = None
    stdout: str = ""  # Of a Python peer, what it returned.


@dataclass(frozen=True)
class Row:
    job: str
    ours: Run | None = None
    peer: Run | None = None
    ratio: float | None = None
    target: float | None = None
    limit: Run | None = None  # The slowest part of the job that is not Riffle's, run alone.
    failure: str = ""

    def margin(self) -> float:
        """The ratio over its target: below 1 for a miss."""
        return math.inf if self.ratio is None or self.target is None else self.ratio / self.target

    def is_at_limit(self) -> bool:
        return bool(self.margin() < 1 and self.ours and self.limit
                    and self.ours.seconds <= NEAR_LIMIT * self.limit.seconds)

    def is_out_of_reach(self) -> bool:
        """The limit alone takes longer than the target allows, whatever Riffle adds to it."""
        return bool(self.limit and self.peer and self.target
                    and self.limit.seconds * self.target > self.peer.seconds)

    def faults(self) -> list[str]:
        faults = [self.failure] if self.failure else []
        if self.margin() < 1 and not self.is_at_limit():
            faults.append("too slow")
        if self.ours and self.ours.budget and self.ours.peak > self.ours.budget + ALLOWANCE:
            faults.append("over budget")
        return faults

    def __str__(self) -> str:
        remarks = self.faults() + ["at its limit"] * self.is_at_limit()
        if self.is_out_of_reach():
            remarks.append("target out of reach")
        if self.limit:
            remarks.append(f"{self.limit.name} alone {self.limit.seconds:.3f} s")
        return (f"{self.job:48}{figures(self.ours)}  {self.peer.name if self.peer else '':12}"
                f"{figures(self.peer)}{times(self.ratio)}{times(self.target)}  "
                f"{', '.join(remarks)}").rstrip()


def figures(run: Run | None) -> str:
    peak = f"{run.peak / MIB:.0f} MiB" if run and run.peak else ""
    return f"{f'{run.seconds:.3f} s' if run else '':>9}{peak:>10}"


def times(factor: float | None) -> str:
    return f"{'' if factor is None else f'{factor:.2f}x':>8}"


def print_ranking(rows: list[Row]) -> None:
    print("\nAll rows, worst first by ratio over target\n" + HEADING)
    for row in sorted(rows, key=lambda row: min(row.margin(), 1 if row.faults() else math.inf)):
        print(row)
    print(f"Rows: {len(rows)}. Missed: {sum(bool(row.faults()) for row in rows)}. "
          f"Short of the target but at a limit: {sum(row.is_at_limit() for row in rows)}.")
