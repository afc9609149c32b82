-- request holds the game and the flags that the organiser typed. system is empty until the tournament has begun, and
-- ended is NULL until it is over.
CREATE TABLE tournaments (
	number INTEGER PRIMARY KEY AUTOINCREMENT,
	organiser INTEGER NOT NULL REFERENCES members,
	game TEXT NOT NULL,
	request TEXT NOT NULL,
	rounds INTEGER NOT NULL,
	system TEXT NOT NULL DEFAULT '',
	cancelled INTEGER NOT NULL DEFAULT 0,
	created INTEGER NOT NULL,
	ended INTEGER
) STRICT;

-- The rowid gives the order in which the members entered.
CREATE TABLE entrants (
	tournament INTEGER NOT NULL REFERENCES tournaments,
	member INTEGER NOT NULL REFERENCES members,
	withdrawn INTEGER NOT NULL DEFAULT 0,
	UNIQUE (tournament, member)
) STRICT;
CREATE INDEX entrants_by_member ON entrants (member);

-- A pairing is one game of a round, or a bye. game is NULL unless it was played to its end.
CREATE TABLE pairings (
	id INTEGER PRIMARY KEY,
	tournament INTEGER NOT NULL REFERENCES tournaments,
	round INTEGER NOT NULL,
	done INTEGER NOT NULL,
	game INTEGER REFERENCES games
) STRICT;
CREATE INDEX pairings_by_tournament ON pairings (tournament);
CREATE INDEX pairings_by_game ON pairings (game);

-- member is NULL for a bot. score is NULL until the pairing is done, and stays NULL if it has no result.
CREATE TABLE pairing_seats (
	pairing INTEGER NOT NULL REFERENCES pairings,
	place INTEGER NOT NULL,
	member INTEGER REFERENCES members,
	absent INTEGER NOT NULL DEFAULT 0,
	score REAL,
	PRIMARY KEY (pairing, place)
) STRICT, WITHOUT ROWID;

-- pairing is 0 for a table that is not part of a tournament. A pairing has at most one table.
ALTER TABLE tables ADD COLUMN pairing INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX tables_by_pairing ON tables (pairing) WHERE pairing != 0;

-- A voided game keeps its row, so that its file is never listed again.
ALTER TABLE games ADD COLUMN voided INTEGER NOT NULL DEFAULT 0;

-- challenger is the seat of the member who asked for the game.
ALTER TABLE boards ADD COLUMN challenger INTEGER NOT NULL DEFAULT 0;
CREATE INDEX open_boards_by_first ON boards (first) WHERE NOT over;
CREATE INDEX open_boards_by_second ON boards (second) WHERE NOT over;

CREATE TABLE mutes (
	member INTEGER NOT NULL REFERENCES members,
	muted INTEGER NOT NULL REFERENCES members,
	PRIMARY KEY (member, muted)
) STRICT, WITHOUT ROWID;

-- A member has at most one word with which to add a machine. Only its digest is stored.
CREATE TABLE words (
	member INTEGER PRIMARY KEY REFERENCES members,
	digest TEXT NOT NULL,
	expires INTEGER NOT NULL
) STRICT;

-- The administrator's commands leave these for the running club. An empty text says that results have changed.
CREATE TABLE notices (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL) STRICT
