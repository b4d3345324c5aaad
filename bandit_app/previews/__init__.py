"""The first screen at the stops of a slider that is being dragged, before Streamlit hears of the move.

A page run leaves an ``Offer``. The scripts in ``web/`` ask a route for its frames, and draw the one
under the thumb.
"""

from bandit_app.previews.offers import FirstScreen, Offer, Picture, Slider, Trial

__all__ = ["FirstScreen", "Offer", "Picture", "Slider", "Trial"]
