"""The baseline of ``benchmarks/slider.py``: ready-made figures, redrawn with ``st.plotly_chart``."""

import json
import os
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st


@st.cache_resource
def figures() -> dict[str, list[list[go.Figure]]]:
    """Rows of figures for each stop of the slider."""
    stops = json.loads(Path(os.environ["FIGURES"]).read_text())
    return {stop: [[go.Figure(figure) for figure in row] for row in rows] for stop, rows in stops.items()}


st.set_page_config(layout="wide")
stop = st.sidebar.select_slider("Bonus weight c", list(figures()))
for number, row in enumerate(figures()[stop]):
    for place, (column, figure) in enumerate(zip(st.columns(len(row)), row, strict=True)):
        column.plotly_chart(figure, height=340, key=f"{number}-{place}")
