-- From version 1 to 2: what lets the host take a step back, the winner of the typical run, and lessons.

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

-- A room teaches a lesson document, and a question asked in class is a step with a place in it.
ALTER TABLE rooms ADD lesson TEXT;  -- JSON document; NULL for the built-in lesson
ALTER TABLE questions ADD step TEXT;  -- JSON document of a step asked in class; version 1 has `experiment`
ALTER TABLE questions ADD precedes TEXT NOT NULL DEFAULT 'tournament';  -- the activity it was put before
ALTER TABLE questions ADD second_vote INTEGER NOT NULL DEFAULT 0;
-- From this version on, a wording also has `html`, and an answer of -1 says that no choice is right.

-- When a second vote opens, the votes so far move here.
CREATE TABLE first_votes (
    question INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    choice INTEGER NOT NULL,
    PRIMARY KEY (question, participant)
);
