"""Flats to let: pandas, scikit-learn and matplotlib on one small CSV."""

from exercises.models import MODEL, RMSE, TOWN_MEAN
from exercises.plots import PLOT_RENTS
from exercises.tables import BARGAINS, BY_TOWN, CLEAN, MISSING
from grader.author import Assignment, Note, Text

LOADING = Note(
    Text(en="The file lists made-up flats, with areas in m² and monthly rents in euros."),
    code='rents = pd.read_csv("data/rents.csv")',
    about=["missing", "model"],
)

ASSIGNMENT = Assignment(
    title=Text(en="Flats to let"),
    sections={
        Text(en="Tables"): [LOADING, MISSING, CLEAN, BY_TOWN, BARGAINS],
        Text(en="Models"): [RMSE, TOWN_MEAN, MODEL],
        Text(en="Plots"): [PLOT_RENTS],
    },
    files=["data/rents.csv"],
    imports="""\
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LinearRegression""",
    preload=["pandas", "matplotlib.pyplot", "sklearn.linear_model"],
)
