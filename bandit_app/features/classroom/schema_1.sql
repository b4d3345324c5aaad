-- The stored format of rooms, as first released. A change to it is a further file, which database.py applies.

CREATE TABLE store (
    identity TEXT NOT NULL  -- random; a browser that remembers another knows that the file was replaced
);

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    host TEXT NOT NULL UNIQUE,  -- SHA-256 of the host's device key
    touched REAL NOT NULL,  -- Unix time of the host's last action
    activity TEXT NOT NULL DEFAULT 'lobby',
    slide TEXT NOT NULL DEFAULT 'lobby',
    locked INTEGER NOT NULL DEFAULT 0,
    names_hidden INTEGER NOT NULL DEFAULT 0,
    game_seed INTEGER NOT NULL,
    game_revealed INTEGER NOT NULL DEFAULT 0,
    practice_seed INTEGER NOT NULL,
    practice_baselines TEXT,  -- JSON: the baselines' regrets on the practice seeds
    final_seed INTEGER  -- drawn when entries close
);

CREATE TABLE participants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    device TEXT NOT NULL,  -- SHA-256 of the device key
    number INTEGER NOT NULL,  -- from 1, in order of arrival
    nickname TEXT,  -- NULL once the host has removed it
    removed INTEGER NOT NULL DEFAULT 0,
    pulls TEXT NOT NULL DEFAULT '[]',  -- JSON: [arm, reward] per pull
    regret REAL,  -- of the finished game
    UNIQUE (room, device)
);

CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    activity TEXT NOT NULL,
    experiment TEXT,  -- JSON document; NULL for a lesson step
    wording TEXT NOT NULL,  -- JSON by language: title, idea, question, choices
    answer INTEGER,  -- position of the right choice, from the reveal on
    finding TEXT,  -- JSON by language: [headline, evidence]
    UNIQUE (room, activity)
);

CREATE TABLE votes (
    question INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    choice INTEGER NOT NULL,
    PRIMARY KEY (participant, question)
);
CREATE INDEX votes_by_question ON votes (question);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    strategy TEXT NOT NULL,  -- JSON document of a formula
    practice REAL NOT NULL,  -- mean regret on the practice seeds
    submitted INTEGER NOT NULL DEFAULT 0,  -- at most one per participant
    UNIQUE (participant, strategy)
);

CREATE TABLE standings (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    participant INTEGER UNIQUE REFERENCES participants ON DELETE CASCADE,  -- NULL for a baseline
    strategy TEXT NOT NULL,  -- JSON document
    practice REAL NOT NULL,
    regret REAL NOT NULL,
    low REAL NOT NULL,  -- the 95% interval of regret
    high REAL NOT NULL,
    place INTEGER NOT NULL,
    best_place INTEGER NOT NULL,  -- the places that the seeds leave possible
    worst_place INTEGER NOT NULL
);
CREATE INDEX standings_by_room ON standings (room, place);
