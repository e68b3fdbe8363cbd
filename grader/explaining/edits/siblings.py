"""What is easily mistaken for what, in Python and its data libraries."""

# Functions, attributes and option words: any of a line may have been written for another.
_FAMILIES = """
min max
min argmin idxmin
max argmax idxmax
argmin argmax
idxmin idxmax
minimum maximum
min minimum
max maximum
sum mean median max min
sum len
sum count size nunique
sum cumsum prod
sum any all
mean nanmean
sum nansum
std var
sort argsort
rank argsort
sorted reversed list set tuple
sort reverse
sort_values sort_index
nlargest nsmallest
head tail
first last
loc iloc
index columns values
keys values items
append extend add
remove pop discard
index count find rfind
split rsplit splitlines
strip lstrip rstrip
lower upper title capitalize
startswith endswith
isalpha isdigit isalnum
isna notna
isnull notnull
ffill bfill
int round float abs
floor ceil round rint
log log2 log10 log1p exp
sin cos tan
sqrt square abs
zeros ones empty
zeros_like ones_like
vstack hstack concatenate column_stack stack
r_ c_
dot outer multiply
union intersection difference
union1d intersect1d setdiff1d
logical_and logical_or
triu tril
rand randn
random standard_normal normal uniform
random rand
randint randrange integers choice
choice choices sample
shuffle permutation
combinations permutations product
bisect_left bisect_right
heapreplace heappushpop heappush
repeat tile resize
isclose allclose
unique sort
fit_transform transform
predict predict_proba decision_function
apply map transform agg
range enumerate
size shape ndim
left right inner outer
binary macro micro weighted
euclidean cityblock sqeuclidean
"""
_AXES = ("axis=0", "axis=1")
_KEYWORDS = {
    "sum mean min max median prod std var any all norm count_nonzero": (*_AXES, "keepdims=True"),
    "argmin argmax argsort sort cumsum diff unique percentile quantile idxmin idxmax": _AXES,
    "concatenate concat append delete stack repeat take drop dropna apply flip": _AXES,
    "std var cov": ("ddof=0", "ddof=1"),
    "sorted sort": ("reverse=True",),
    "sorted sort min max nlargest nsmallest": ("key=lambda item: item[1]", "key=len", "key=abs"),
    "argsort": ('kind="stable"',),
    "sort_values sort_index rank": ("ascending=False",),
    "choice sample": ("replace=False", "replace=True"),
    "zeros ones empty full array asarray zeros_like": ("dtype=float", "dtype=int", "dtype=bool"),
    "diff": ("prepend=0",),
    "enumerate": ("start=1",),
    "searchsorted": ('side="right"',),
    "value_counts": ("normalize=True",),
    "dropna": ('how="all"',),
    "reset_index": ("drop=True",),
    "concat": ("ignore_index=True",),
    "merge join": ('how="left"', 'how="outer"', 'how="inner"'),
    "groupby": ("as_index=False", "dropna=False"),
    "drop_duplicates": ('keep="last"',),
}
# What a last argument, given by position, may have been meant as.
_NAMED = {
    "choice": ("p", "replace"),
    "choices": ("k", "weights"),
    "integers": ("size",),
    "randint": ("size",),
    "uniform": ("size",),
    "norm": ("axis",),
    "average": ("weights",),
    "bincount": ("minlength",),
}
# A generator that is made again from its seed repeats its draws.
SEEDING = ("default_rng", "RandomState", "Random")

# Methods that change their object and return None.
IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "shuffle")


def _index() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    siblings: dict[str, list[str]] = {}
    for family in map(str.split, _FAMILIES.splitlines()):
        for name in family:
            siblings.setdefault(name, []).extend(other for other in family if other != name)
    keywords: dict[str, list[str]] = {}
    for names, options in _KEYWORDS.items():
        for name in names.split():
            keywords.setdefault(name, []).extend(options)
    return siblings, keywords


_SIBLINGS, _OPTIONS = _index()


def siblings_of(name: str) -> list[str]:
    return _SIBLINGS.get(name, [])


def names_of_arguments(name: str) -> tuple[str, ...]:
    return _NAMED.get(name, ())


def keywords_of(name: str) -> list[str]:
    return _OPTIONS.get(name, [])
