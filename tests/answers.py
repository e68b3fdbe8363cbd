"""A few right answers that need no heavy library, and notebooks made of them."""

import json

F_MEASURE = """\
def f_measure(tp, fn, fp, beta):
    square = beta**2
    return (1 + square) * tp / ((1 + square) * tp + square * fn + fp)
"""
H1_SCORES = """\
h1_scores = {"accuracy": 0.993, "balanced_accuracy": 0.65, "f_measure": f_measure(3, 7, 0, 1)}
"""
RATIO = "ratio_20_80 = 20 / 80\n"
CLEAN = F_MEASURE + H1_SCORES + RATIO
ONLY = ("--only", "f_measure,h1_scores,ratio_20_80")
ALL_PASSED = {"f_measure": "passed", "h1_scores": "passed", "ratio_20_80": "passed"}


def code(source, **extra):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": [], **extra}


def markdown(source, **metadata):
    return {"cell_type": "markdown", "source": source, "metadata": metadata}


def notebook(*cells, **top):
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    content = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells, **top}
    return json.dumps(content, ensure_ascii=False)
