"""An empty Streamlit app."""

import streamlit as st

st.text("ready")
