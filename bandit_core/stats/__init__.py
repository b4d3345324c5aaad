"""Judging the results: intervals, the verdict, rankings and the bounds from theory."""
