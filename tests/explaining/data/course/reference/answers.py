from exercises import COPIES
from grader.author import solution

for copy in COPIES:

    @solution(f"gains_{copy}")
    def gains(values):
        """The sum of the positive values, and their number."""
        positive = [value for value in values if value > 0]
        return sum(positive), len(positive)

    @solution(f"lowest_{copy}")
    def lowest(grid):
        return grid.argmin(axis=1)

    @solution(f"cheapest_{copy}")
    def cheapest(table):
        return table.sort_values("price")["stock"].iloc[0]


@solution("dozen")
def dozen():
    return 12
