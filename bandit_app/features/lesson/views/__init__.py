"""The Lesson page and the lesson editor."""
