"""From what each move gained at each count, to the indices and what each of them adds."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from upcard.counting.indices.derived import RankedPlay
from upcard.counting.indices.situations import Situation
from upcard.counting.indices.trials import PARTS, Findings
from upcard.game.moves import Move
from upcard.kernels.trials.dealing import GAIN, RISKED, TIMES, WON
from upcard.strategy.indices import IndexedMove, IndexPlay

Plays = Mapping[IndexedMove, IndexPlay]
_Rows = NDArray[np.intp]

_SMALLEST_GAIN = 2e-6  # a round, in lowest bets: one bet in 5,000 hours
# A move's index takes hands from those after it, so its gain is counted first.
_ORDER = (Move.INSURE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND)
_NOT_TRIED = -1


class Thresholds:
    """With no `aversion`, an index gains the most with flat bets.

    With one, it gains the most with the ramp, less that price for each unit of variance.
    """

    def __init__(
        self, findings: Findings, without: Collection[IndexedMove], aversion: float
    ) -> None:
        scenario, sums = findings.study.scenario, findings.sums
        self._findings, self._tries, self._prices = findings, findings.tries, (1, -aversion)
        self._counts, self._levels = scenario.counts, np.arange(len(scenario.counts))
        self._least = _SMALLEST_GAIN * min(scenario.profile.ramp.bets)
        self._gains = sums[..., [WON, RISKED]] @ self._prices
        self._merits = self._gains if aversion else sums[..., GAIN]

        could_gain = np.maximum(self._gains, 0).sum(axis=1) / findings.rounds
        times = sums[..., TIMES].sum(axis=1)
        situations = defaultdict[IndexedMove, list[Situation]](list)
        at_most = defaultdict[IndexedMove, float](float)
        for situation, rows in self._tries.items():
            if rows and times[rows[situation.charted]]:
                for choice in situation.choices:
                    situations[choice].append(situation)
                    at_most[choice] += sum(could_gain[row] for row in rows.values())
        hopeful = (it for it in situations if at_most[it] > self._least and it not in without)
        in_order = sorted(hopeful, key=lambda choice: _ORDER.index(choice[2]))
        self._situations = {choice: situations[choice] for choice in in_order}

    def ranked(self) -> list[RankedPlay]:
        """The plays that clearly gain, the most valuable first."""
        plays: dict[IndexedMove, IndexPlay] = {}
        chosen_beside: dict[IndexedMove, set[IndexPlay | None]] = {}
        for choice in [*self._situations] * 2:  # a hand's indices depend on each other
            bearing = {it for its in self._situations[choice] for it in its.choices} - {choice}
            if chosen_beside.get(choice) != (others := {None, *map(plays.get, bearing)}):
                chosen_beside[choice] = others
                plays.pop(choice, None)
                if best := self._best_play(choice, plays):
                    plays[choice] = best
        return self.with_gains(plays.values())

    def with_gains(self, plays: Collection[IndexPlay]) -> list[RankedPlay]:
        """Each play's gain is on top of those before it, so that they add up to that of all."""
        kept: dict[IndexedMove, IndexPlay] = {}
        ranking, parts, rounds = [], self._findings.parts, self._findings.rounds
        for play in sorted(plays, key=lambda play: _ORDER.index(play.move)):
            before, after = (
                self._rows(play.choice, it) for it in (kept, kept | {play.choice: play})
            )
            change = parts[after, self._levels] - parts[before, self._levels]
            by_part = change.sum(axis=(0, 1), dtype=np.float64) @ self._prices * PARTS / rounds
            gain, se = float(by_part.mean()), float(by_part.std(ddof=1) / np.sqrt(PARTS))
            if gain > max(self._least, 2 * se) and _NOT_TRIED not in after:
                kept[play.choice] = play
                ranking.append(RankedPlay(play, gain, se))
        return sorted(ranking, key=lambda ranked: -ranked.gain)

    def _best_play(self, choice: IndexedMove, others: Plays) -> IndexPlay | None:
        """The index and side that add the most to the other plays, if any adds anything."""
        always, never = (IndexPlay(*choice, self._counts[0], below) for below in (False, True))
        rows = [
            self._rows(choice, it) for it in ({**others, choice: always}, {**others, choice: never})
        ]
        usual = self._rows(choice, others)
        if any(_NOT_TRIED in it for it in (*rows, usual)):
            return None
        made, not_made, as_it_is = (
            self._merits[it, self._levels].sum(axis=0) for it in (*rows, usual)
        )
        met = np.flatnonzero(self._findings.sums[usual, self._levels, TIMES].any(axis=0))
        # An index may be at any count that was met, or just past them all.
        counts = [*(self._counts[level] for level in met), self._counts[met[-1]] + 1]
        under = np.append(0, np.cumsum((made - not_made)[met]))
        merits = np.array([under[-1] - under, under]) + (not_made - as_it_is).sum()
        below, place = divmod(int(merits.argmax()), len(counts))
        play = IndexPlay(*choice, counts[place], bool(below))
        return play if merits.max() > 1e-9 else None

    def _rows(self, choice: IndexedMove, plays: Plays) -> _Rows:
        """`[situation, level]`: the try of the move that is made, wherever a choice bears."""
        situations = self._situations[choice]
        rows = np.empty((len(situations), len(self._counts)), np.intp)
        for its_rows, situation in zip(rows, situations, strict=True):
            its, tries = [plays.get(it) for it in situation.choices], self._tries[situation]
            for edge in sorted({self._counts[0], *(play.index for play in its if play)}):
                move = situation.move(tuple(play.applies(edge) if play else None for play in its))
                its_rows[bisect_left(self._counts, edge) :] = tries.get(move, _NOT_TRIED)
        return rows
