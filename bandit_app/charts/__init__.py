"""Results in, figures out. Nothing here calls Streamlit, so the dashboard and the report share it."""
