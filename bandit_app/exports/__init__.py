"""A result as text to keep: tables, documents and reports. Nothing here needs Streamlit."""

from bandit_app.exports.report import html_report
from bandit_app.exports.spreadsheets import curves_csv, seeds_csv, summary_csv
from bandit_app.exports.text import text_report

__all__ = ["curves_csv", "html_report", "seeds_csv", "summary_csv", "text_report"]
