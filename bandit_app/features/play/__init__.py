"""The game in which a person pulls the arms."""
