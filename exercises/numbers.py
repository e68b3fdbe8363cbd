"""The numbers in the questions: the sheet's, then those that twelve editions take in turn.

No edition's answer is another's, and `grader validate` keeps the mistakes apart in each. Students
can read this file, so it says nothing of the answers.
"""

from grader.author import vary

# tp, fn, fp, tn
Matrix = tuple[int, int, int, int]

# `ba_all_negative`
POSITIVE_PERCENT = vary(35, [20, 42, 15, 28, 12, 38, 24, 45, 18, 32, 10, 22])

# `h1_scores`, `h2_scores`, `beta_crossover` and `best_hypothesis`
H1, H2 = vary(
    ((3, 7, 0, 990), (9, 1, 3, 987)),
    [
        ((11, 29, 0, 1960), (38, 2, 12, 1948)),
        ((35, 5, 18, 942), (8, 32, 0, 960)),
        ((8, 42, 0, 1950), (43, 7, 20, 1930)),
        ((46, 4, 20, 930), (16, 34, 0, 950)),
        ((3, 27, 0, 970), (24, 6, 14, 956)),
        ((24, 1, 8, 1967), (6, 19, 0, 1975)),
        ((3, 22, 0, 1975), (23, 2, 10, 1965)),
        ((32, 8, 18, 942), (5, 35, 0, 960)),
        ((11, 19, 0, 1970), (29, 1, 9, 1961)),
        ((34, 2, 14, 1950), (13, 23, 0, 1964)),
        ((12, 38, 0, 950), (45, 5, 22, 928)),
        ((18, 2, 8, 472), (6, 14, 0, 480)),
    ],
)

# `ratio_balanced` and `ratio_20_80`: the counts before over-sampling, and the minority's percentage
# after it.
MINORITY, MAJORITY, TARGET_PERCENT = vary(
    (100, 900, 20),
    [
        (80, 720, 40),
        (60, 1140, 25),
        (150, 1700, 32),
        (120, 1100, 45),
        (90, 1440, 28),
        (70, 1300, 35),
        (50, 760, 24),
        (200, 1450, 42),
        (40, 960, 36),
        (110, 1560, 22),
        (130, 1120, 44),
        (60, 840, 30),
    ],
)

# `weights_10_90`. Under 3, the whole set and the majority are the same within the tolerance.
RARE_PERCENT = vary(10, [5, 25, 8, 16, 4, 30, 12, 6, 15, 24, 7, 20])

# `cleaning_drawback_text`: the frauds among a million transactions.
FRAUDS = vary(1000, [500, 2000, 800, 1500, 300, 2500, 600, 1200, 400, 3000, 700, 1800])

# `over_sampling_drawback_text`: the percentage of positives.
SCARCE_PERCENT = vary(1, [0.5, 2.5, 0.8, 4, 0.4, 5, 1.25, 0.25, 0.2, 2.5, 0.1, 2])
