"""The Streamlit host. No other part imports Streamlit."""
