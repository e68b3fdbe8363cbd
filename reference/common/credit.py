"""What a slip of count, edge, format or library default earns. A misconception earns nothing."""

NEAR_MISS = 0.5
