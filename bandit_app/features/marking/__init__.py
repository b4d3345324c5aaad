"""Marking a folder of homework: every file plays the same runs, each in a process of its own.

``submissions`` finds the files and gives each to a ``referee``, which holds the arms and keeps the score.
The file itself runs in the referee's ``child``, which only chooses arms and is told the rewards.
"""
