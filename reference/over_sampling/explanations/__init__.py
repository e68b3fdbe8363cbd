"""Why each mistake of an over-sampler is one, by slug."""

from reference.over_sampling.explanations.draws import DRAWS
from reference.over_sampling.explanations.partners import PARTNERS
from reference.over_sampling.explanations.result import RESULT
from reference.over_sampling.explanations.starts import STARTS

EXPLANATIONS = RESULT | DRAWS | PARTNERS | STARTS
