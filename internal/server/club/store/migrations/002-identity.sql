-- The last_ columns hold the highest number that has been used or must be avoided, so that none is used twice.
-- running_at is the latest Unix time at which the club was known to be running and able to write.
ALTER TABLE club ADD COLUMN last_member INTEGER NOT NULL DEFAULT 0;
ALTER TABLE club ADD COLUMN last_table INTEGER NOT NULL DEFAULT 0;
ALTER TABLE club ADD COLUMN last_board INTEGER NOT NULL DEFAULT 0;
ALTER TABLE club ADD COLUMN running_at INTEGER;

-- A name has two skeletons, look and folded_look, which the program computes after this script.
-- The seat token holds the member's seat at a table. It is NULL for a member from version 1 of this schema.
ALTER TABLE members ADD COLUMN folded_look TEXT;
ALTER TABLE members ADD COLUMN seat_token TEXT;
CREATE INDEX members_by_folded_look ON members (folded_look);

-- game_file is the number of the file that holds the table's current game. It is 0 until the first file has been
-- written, and -1 for a table from version 1 of this schema, which did not record it.
-- rating_promised marks a game that was announced as rated before the club had limits on rated games.
ALTER TABLE tables ADD COLUMN game_file INTEGER NOT NULL DEFAULT -1;
ALTER TABLE tables ADD COLUMN last_game_file INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN rating_promised INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET rating_promised = rated;

-- A board has a deadline for each of its positions, so an undo finds the earlier deadline unchanged.
CREATE TABLE deadlines (
	board INTEGER NOT NULL REFERENCES boards,
	moves INTEGER NOT NULL,
	due INTEGER NOT NULL,
	PRIMARY KEY (board, moves)
) STRICT, WITHOUT ROWID;

-- This is the latest run of each member's program. The columns are those of the Go type Session.
CREATE TABLE sessions (
	member INTEGER PRIMARY KEY REFERENCES members,
	id TEXT NOT NULL,
	request INTEGER NOT NULL,
	progress INTEGER NOT NULL,
	watched_table INTEGER NOT NULL,
	board INTEGER NOT NULL
) STRICT
