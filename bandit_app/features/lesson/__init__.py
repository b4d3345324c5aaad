"""The guided lesson: its steps, what each asks the room, and what each reads off its result."""
