/**
 * The tables, and all that is done to them. Each is one statement, so a process that stops holds no lock.
 *
 * A writer is a random `holder`, which every write names. Taking a world replaces it, and so shuts out the last one.
 */

export const MAKE_TABLES = `
  SELECT pg_advisory_xact_lock(hashtext('basewright'));
  CREATE TABLE IF NOT EXISTS basewright_worlds (
    world text PRIMARY KEY,
    holder uuid UNIQUE,
    held_until timestamptz NOT NULL,
    last_entry bigint NOT NULL DEFAULT 0
  );
  CREATE TABLE IF NOT EXISTS basewright_snapshots (
    world text PRIMARY KEY REFERENCES basewright_worlds ON DELETE CASCADE,
    last_entry bigint NOT NULL,
    snapshot bytea NOT NULL
  );
  CREATE TABLE IF NOT EXISTS basewright_entries (
    world text REFERENCES basewright_worlds ON DELETE CASCADE,
    number bigint,
    entry bytea NOT NULL,
    PRIMARY KEY (world, number)
  )`;

/** Takes the world, the holder and the lease's seconds. Gives no row if the last lease is still running. */
export const TAKE = `
  INSERT INTO basewright_worlds AS kept (world, holder, held_until) VALUES ($1, $2, now() + make_interval(secs => $3))
  ON CONFLICT (world) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
    WHERE kept.holder IS NULL OR kept.held_until < now()
  RETURNING last_entry`;

export const RELEASE = 'UPDATE basewright_worlds SET holder = NULL WHERE holder = $1';

/** Takes the world. Gives its snapshot, and then its entries. */
export const READ = `
  SELECT last_entry AS number, snapshot AS bytes FROM basewright_snapshots WHERE world = $1
  UNION ALL
  SELECT number, entry FROM basewright_entries
    WHERE world = $1 AND number > (SELECT last_entry FROM basewright_snapshots WHERE world = $1)
  ORDER BY number`;

/**
 * Renews the leases of many writers, and adds their entries. Gives those that have lost their world: to another, or
 * because the database has forgotten entries that it had taken. After a lost reply it can be sent again.
 */
export const APPEND = `
  WITH given AS (
    SELECT * FROM unnest($2::uuid[], $3::bigint[], $4::bigint[]) AS given (holder, stored, last_entry)
  ), held AS (
    UPDATE basewright_worlds AS kept
    SET held_until = now() + make_interval(secs => $1), last_entry = greatest(kept.last_entry, given.last_entry)
    FROM given WHERE kept.holder = given.holder AND kept.last_entry >= given.stored
    RETURNING kept.world, kept.holder
  ), added AS (
    INSERT INTO basewright_entries (world, number, entry)
    SELECT world, number, entry FROM unnest($5::uuid[], $6::bigint[], $7::bytea[]) AS sent (holder, number, entry)
    JOIN held USING (holder)
    ON CONFLICT DO NOTHING
  )
  SELECT holder FROM given EXCEPT SELECT holder FROM held`;

/**
 * Takes the holder, the snapshot's last entry and the snapshot. Gives no row if the world is lost. Its lock keeps
 * takers out and lets appends through, since only a taker changes the unique `holder`.
 */
export const COMPACT = `
  WITH held AS (
    SELECT world FROM basewright_worlds WHERE holder = $1 FOR KEY SHARE
  ), dropped AS (
    DELETE FROM basewright_entries WHERE world = (SELECT world FROM held) AND number <= $2
  )
  INSERT INTO basewright_snapshots AS kept (world, last_entry, snapshot) SELECT world, $2, $3 FROM held
  ON CONFLICT (world) DO UPDATE SET last_entry = excluded.last_entry, snapshot = excluded.snapshot
    WHERE kept.last_entry <= excluded.last_entry
  RETURNING world`;
