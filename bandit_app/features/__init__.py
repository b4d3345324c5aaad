"""One folder per feature. Only a feature's ``views`` call Streamlit."""
