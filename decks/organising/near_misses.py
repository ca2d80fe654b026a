"""Looking for the card that a line may be a slip for reads every name, so a batch gets few."""

from dataclasses import dataclass

MOST_SEARCHES = 1_000


@dataclass
class NearMisses:
    left: int = MOST_SEARCHES

    def spend(self) -> bool:
        """Whether there was a search left."""
        self.left -= 1
        return self.left >= 0
