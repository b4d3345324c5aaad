"""All that the dashboard uses of Streamlit beyond its public interface. ``docs/code.md`` lists it."""
