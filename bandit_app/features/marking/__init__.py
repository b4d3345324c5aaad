"""Marking a folder of homework: every file plays the same runs, each in a process of its own."""
