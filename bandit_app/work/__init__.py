"""Heavy work: what it costs, the queues and cache that visitors share, and the processes that do it."""
