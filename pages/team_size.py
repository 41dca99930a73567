"""Team size: when a bigger team stops helping."""

import streamlit as st

from aggviz.app.navigation import start_page
from aggviz.app.team_size.estimates import estimates
from aggviz.app.team_size.idea import idea, published_figures

start_page()
st.title("When does a bigger team stop helping?", anchor=False)
idea()
published_figures()
st.header("What would more agents buy you?", anchor="estimates")
estimates()
