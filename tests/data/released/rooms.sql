BEGIN TRANSACTION;
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    strategy TEXT NOT NULL,  -- JSON document of a formula
    practice REAL NOT NULL,  -- mean regret on the practice seeds
    submitted INTEGER NOT NULL DEFAULT 0,  -- at most one per participant
    UNIQUE (participant, strategy)
);
INSERT INTO "attempts" VALUES(1,1,'{"kind": "formula", "score": "N", "explore": "0", "untried_first": true, "alpha": null, "label": null}',7.65831745918694423375e+02,0);
INSERT INTO "attempts" VALUES(2,1,'{"kind": "formula", "score": "Q + 1/sqrt(N)", "explore": "0", "untried_first": true, "alpha": null, "label": null}',4.59879746725235207796e+01,1);
INSERT INTO "attempts" VALUES(3,2,'{"kind": "formula", "score": "N", "explore": "0", "untried_first": true, "alpha": null, "label": null}',7.65831745918694423375e+02,0);
INSERT INTO "attempts" VALUES(4,2,'{"kind": "formula", "score": "Q", "explore": "0", "untried_first": true, "alpha": null, "label": null}',7.42754883729287342921e+01,1);
INSERT INTO "attempts" VALUES(5,3,'{"kind": "formula", "score": "N", "explore": "0", "untried_first": true, "alpha": null, "label": null}',7.65831745918694423375e+02,0);
INSERT INTO "attempts" VALUES(6,3,'{"kind": "formula", "score": "-Q", "explore": "0", "untried_first": true, "alpha": null, "label": null}',1.21467248966286751963e+03,1);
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
INSERT INTO "participants" VALUES(1,'GPZMHG','3eba1664f87953f4385879a1b3adecf2335dd749e62193d8b774b6882fa24219',1,'Otter',0,'[[0, 1.468], [1, -2.1313], [2, -2.8236], [3, -1.2052], [4, 2.0463], [5, -0.7947], [0, 2.1707], [1, -2.0461], [2, -0.2229], [3, -1.3459], [4, 0.6734], [5, -2.7241], [0, 0.5167], [0, 1.0959], [4, 0.209], [0, 0.9056], [0, -1.4195], [4, 0.7436], [4, 1.3168], [4, 1.597], [4, 1.1612], [4, 1.9318], [4, 2.429], [4, 1.6207], [4, 2.2974], [4, 0.5931], [4, 0.5421], [4, 2.4971], [4, -0.5059], [4, 0.4321], [4, 1.8073], [4, -0.7072], [4, 0.877], [4, 3.4861], [4, 0.1015], [4, 0.6007], [4, 1.9865], [4, 1.6733], [4, 2.2351], [4, 2.5489], [4, 1.6963], [4, 3.5394], [4, 2.0206], [4, 0.825], [4, 0.426], [4, 2.8748], [4, 2.4527], [4, 0.0291], [4, -0.0945], [4, 0.7034]]',28.6);
INSERT INTO "participants" VALUES(2,'GPZMHG','41132076040d217fc7b55a6c419b21673b012ef0be4040ae8c22bc724da3b5ab',2,'Heron',0,'[[0, 0.4053], [1, -2.9903], [2, -1.9616], [3, -1.1104], [4, 2.16], [5, -2.4543], [0, 0.6859], [1, -0.3418], [2, -0.9678], [3, -0.9292], [4, 0.3086], [5, -2.8325], [0, 1.5156], [1, -1.7407], [2, -1.5913], [3, -1.49], [4, -0.1407], [5, -3.273], [0, 0.6678], [1, -0.1706], [2, -0.2365], [3, -0.3461], [4, 1.6156], [5, -1.9076], [4, 1.1793], [4, 0.4368], [4, 1.3543], [4, 3.2162], [4, 0.5503], [4, 1.1947], [4, 1.4443], [4, 3.2372], [4, 0.0055], [4, 2.1856], [4, 0.4028], [4, 1.3506], [4, -0.5574], [4, 2.0827], [4, 0.7603], [4, 1.471], [4, 1.1102], [4, 1.4936], [4, 0.3508], [4, 2.5128], [4, 2.6182], [4, 1.7278], [4, 1.0827], [4, 0.0574], [4, 2.2173], [4, 0.3546]]',66.56);
INSERT INTO "participants" VALUES(3,'GPZMHG','502f1823e605ad8632c3e1a629d30517a47efcdd8261739713b732acde268b6a',3,NULL,0,'[[1, -1.5581]]',NULL);
INSERT INTO "participants" VALUES(5,'GPZMHG','91f0b99f191e64a6c900fc3cc057291436a065607613b270fdc2ede86aabb179',5,'UCB1',0,'[]',NULL);
INSERT INTO "participants" VALUES(6,'GPZMHG','aab17caf3661f4d96ec055feba6399e48b1eb46dde8408cc26c7ca2ea27bca3b',4,NULL,1,'[]',NULL);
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
INSERT INTO "questions" VALUES(1,'GPZMHG','asked/1','{"version": 1, "bandit": {"rewards": "gaussian", "means": [0.0, 2.0], "arms": 2, "center": 0.0, "spread": 1.0, "noise": 1.0, "drift": 0.0, "shuffle_every": 0, "names": null, "batch": 1, "delay": 0, "changes": null, "beta_shape": [1.0, 1.0]}, "steps": 60, "runs": 40, "seed": 0, "score_from": 0, "strategies": [{"kind": "uniform", "label": null}, {"kind": "ucb1", "c": 2.0, "alpha": null, "label": null}]}','{"en": {"title": "Your question 1", "idea": "2 Gaussian arms \u00b7 noise 1 \u00b7 60 steps \u00b7 40 seeds", "question": "Which strategy wins, with the least regret?", "choices": ["Uniform random", "UCB1", "No clear winner"]}, "id": {"title": "Pertanyaan Anda 1", "idea": "2 lengan Gaussian \u00b7 derau 1 \u00b7 60 langkah \u00b7 40 seed", "question": "Strategi mana yang menang, dengan regret terkecil?", "choices": ["Acak seragam", "UCB1", "Tak ada pemenang jelas"]}}',1,'{"en": ["UCB1 wins.", "Its regret is 53.00 lower than that of Uniform random (95% interval 40.56 to 65.44), and none of the 40 seeds says otherwise."], "id": ["UCB1 menang.", "Regret-nya 53,00 lebih rendah daripada Acak seragam (interval 95%: 40,56 s.d. 65,44), dan tak satu pun dari 40 seed berkata sebaliknya."]}');
INSERT INTO "questions" VALUES(2,'GPZMHG','lesson/ucb',NULL,'{"en": {"title": "10/18 \u00b7 UCB1: explore where unsure", "idea": "Pull the arm with the highest **Q + c\u00b7\u221a(ln t / N)**: its estimate plus an uncertainty bonus. The bonus shrinks as an arm is pulled, and creeps up while it is left alone.", "question": "How much of UCB1''s regret comes in the second half of 3,000 steps?", "choices": ["Under 10%", "10% to 30%", "Over 30%"]}, "id": {"title": "10/18 \u00b7 UCB1: jelajahi yang belum pasti", "idea": "Tarik lengan dengan **Q + c\u00b7\u221a(ln t / N)** tertinggi: estimasi ditambah bonus ketidakpastian. Bonus menyusut saat lengan ditarik, dan perlahan naik selama lengan dibiarkan.", "question": "Berapa bagian regret UCB1 yang muncul pada paruh kedua dari 3.000 langkah?", "choices": ["Di bawah 10%", "10% sampai 30%", "Di atas 30%"]}}',NULL,NULL);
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
INSERT INTO "rooms" VALUES('GPZMHG','56ccca738523ba3711121888eb93cdc5596866ecafe6d0e5359f580221e78553',1.7985384351158769131e+09,'finish','finish',0,0,3126836690935183,1,1349409780634268,'[130.04657927756486, 140.4189278536997]',3028225616498186);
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
INSERT INTO "standings" VALUES('GPZMHG',NULL,'{"kind": "ucb1", "c": 2.0, "alpha": null, "label": null}',1.3004657927756485947e+02,1.16919628932628768321e+02,1.14065924726523874714e+02,1.22491206425873045305e+02,3,3,3);
INSERT INTO "standings" VALUES('GPZMHG',NULL,'{"kind": "epsilon_decay", "epsilon0": 0.3, "beta": 0.005, "schedule": "inverse", "epsilon_min": 0.0, "alpha": null, "q0": 0.0, "unbiased": false, "label": null}',1.40418927853699699419e+02,1.49055730900627679599e+02,1.4230190092575722361e+02,1.57687342666619741745e+02,4,4,4);
INSERT INTO "standings" VALUES('GPZMHG',1,'{"kind": "formula", "score": "Q + 1/sqrt(N)", "explore": "0", "untried_first": true, "alpha": null, "label": null}',4.59879746725235207796e+01,4.61939388597266429323e+01,3.95043059807225773729e+01,5.5163849740422485012e+01,1,1,1);
INSERT INTO "standings" VALUES('GPZMHG',2,'{"kind": "formula", "score": "Q", "explore": "0", "untried_first": true, "alpha": null, "label": null}',7.42754883729287342921e+01,7.22408277833446703635e+01,6.08225535094847202799e+01,8.55882204060968661014e+01,2,2,2);
INSERT INTO "standings" VALUES('GPZMHG',3,'{"kind": "formula", "score": "-Q", "explore": "0", "untried_first": true, "alpha": null, "label": null}',1.21467248966286751963e+03,1.46610958715813399061e+03,1.42490918421222841063e+03,1.50730999010403957072e+03,5,5,5);
CREATE TABLE store (
    identity TEXT NOT NULL  -- random; a browser that remembers another knows that the file was replaced
);
INSERT INTO "store" VALUES('05e0b73e533e96c7');
CREATE TABLE votes (
    question INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
    choice INTEGER NOT NULL,
    PRIMARY KEY (participant, question)
);
INSERT INTO "votes" VALUES(1,1,0);
INSERT INTO "votes" VALUES(1,2,1);
INSERT INTO "votes" VALUES(1,3,0);
INSERT INTO "votes" VALUES(1,5,0);
INSERT INTO "votes" VALUES(2,1,1);
CREATE INDEX votes_by_question ON votes (question);
CREATE INDEX standings_by_room ON standings (room, place);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('participants',6);
INSERT INTO "sqlite_sequence" VALUES('questions',2);
INSERT INTO "sqlite_sequence" VALUES('attempts',6);
COMMIT;
PRAGMA user_version = 1;
