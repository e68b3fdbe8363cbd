from . import scales
