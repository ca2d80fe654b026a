"""Looking for the card that a line may be a slip for reads every name, so a batch gets few."""

from dataclasses import dataclass
from typing import Self

import rules

MOST_SEARCHES = 1_000
MOST_NAMES_READ = 2_000_000


@dataclass
class NearMisses:
    left: int

    @classmethod
    def among(cls, pool: rules.CardPool) -> Self:
        return cls(min(MOST_SEARCHES, MOST_NAMES_READ // (len(pool.cards) + 1)))

    def spend(self) -> bool:
        """Whether there was a search left."""
        self.left -= 1
        return self.left >= 0
