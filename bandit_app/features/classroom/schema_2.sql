-- From version 1 to 2: what lets the host take a step back, and the winner of the typical run.

ALTER TABLE rooms ADD last_final_seed INTEGER;  -- of the final that reopening the entries set aside
ALTER TABLE participants ADD removed_nickname TEXT;  -- the last that the host removed
ALTER TABLE participants ADD former_device TEXT;  -- the browser that the place last moved from
ALTER TABLE standings ADD typical_winner INTEGER NOT NULL DEFAULT 0;

-- The standings are worked out from these. A final of version 1 has none, and is played again from its
-- seed if its field changes.
CREATE TABLE final_runs (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    seed INTEGER NOT NULL,
    strategy TEXT NOT NULL,  -- JSON document
    regrets BLOB NOT NULL,  -- a little-endian double per run
    lock_in_risk REAL NOT NULL,  -- the mean over the runs, which the ranking needs
    PRIMARY KEY (room, seed, strategy)
);
