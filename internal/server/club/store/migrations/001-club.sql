CREATE TABLE club (name TEXT NOT NULL, id TEXT NOT NULL, code TEXT NOT NULL, listen TEXT NOT NULL, ssh TEXT NOT NULL) STRICT;
INSERT INTO club VALUES ('', '', '', '', '');

-- A removed member keeps their row, for their games. Their look is then NULL, which frees the name.
CREATE TABLE members (
	id INTEGER PRIMARY KEY,
	name TEXT NOT NULL,
	look TEXT UNIQUE,
	bot INTEGER NOT NULL DEFAULT 0,
	joined INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

CREATE INDEX members_by_name ON members (name);

-- The digest is that of a token, an ssh key or a word. The code is the one that its program proves.
CREATE TABLE keys (digest TEXT PRIMARY KEY, member INTEGER NOT NULL REFERENCES members, code TEXT NOT NULL) STRICT;
CREATE INDEX keys_by_member ON keys (member);

CREATE TABLE tables (
	id INTEGER PRIMARY KEY AUTOINCREMENT,
	number INTEGER NOT NULL UNIQUE,
	rated INTEGER NOT NULL,
	closing INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE boards (
	number INTEGER PRIMARY KEY,
	first INTEGER NOT NULL REFERENCES members,
	second INTEGER NOT NULL REFERENCES members,
	days INTEGER NOT NULL,
	over INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX open_boards ON boards (number) WHERE NOT over;

CREATE TABLE messages (board INTEGER NOT NULL REFERENCES boards, seat INTEGER NOT NULL, text TEXT NOT NULL) STRICT;
CREATE INDEX messages_by_board ON messages (board);

-- A file is listed once, and so is rated once.
CREATE TABLE games (
	id INTEGER PRIMARY KEY,
	file TEXT NOT NULL UNIQUE,
	name TEXT NOT NULL,
	ended INTEGER NOT NULL,
	moves INTEGER NOT NULL,
	rated INTEGER NOT NULL
) STRICT;

-- The place counts a game's players from 0, and the sides take turns. The rating is NULL in an unrated game.
CREATE TABLE scores (
	game INTEGER NOT NULL REFERENCES games,
	place INTEGER NOT NULL,
	member INTEGER NOT NULL REFERENCES members,
	score REAL NOT NULL,
	rating INTEGER,
	change INTEGER NOT NULL,
	PRIMARY KEY (game, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX scores_by_member ON scores (member, game);

CREATE TABLE skills (
	member INTEGER NOT NULL REFERENCES members,
	game TEXT NOT NULL,
	mean REAL NOT NULL,
	deviation REAL NOT NULL,
	games INTEGER NOT NULL,
	PRIMARY KEY (member, game)
) STRICT, WITHOUT ROWID
