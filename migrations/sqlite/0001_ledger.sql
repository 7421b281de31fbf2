-- The ledger. Times are milliseconds since 1970. Keep this file in step with its twin for PostgreSQL.

CREATE TABLE organisations (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    time_zone TEXT, -- NULL for the server's own
    undo INTEGER NOT NULL DEFAULT 0,
    draft_hours INTEGER DEFAULT 72,
    bucket TEXT, -- encrypted
    alerting TEXT -- encrypted
) STRICT;
INSERT INTO organisations (name) VALUES ('Newsroom');

-- Passwords are kept as argon2 hashes; tokens, sessions and invitations as digests. Rows stay, so no id is used twice.
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    created_by TEXT, -- NULL for the command line
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
) STRICT;
CREATE INDEX tokens_in_force ON tokens (organisation_id, id) WHERE revoked_at IS NULL;

CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    name TEXT NOT NULL,
    email TEXT NOT NULL, -- in lower case
    role TEXT NOT NULL,
    disabled INTEGER NOT NULL DEFAULT 0,
    password TEXT,
    openid TEXT, -- a digest of the provider's issuer and subject
    keyed_at INTEGER NOT NULL, -- when either was set
    created_at INTEGER NOT NULL,
    UNIQUE (email, organisation_id),
    UNIQUE (openid, organisation_id)
) STRICT;
CREATE INDEX people_by_organisation ON people (organisation_id, id);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    person_id INTEGER NOT NULL REFERENCES people,
    device TEXT, -- NULL for a browser
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL -- 0 once ended
) STRICT;
CREATE INDEX sessions_by_person ON sessions (person_id, expires_at);

CREATE TABLE invitations (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    email TEXT,
    role TEXT NOT NULL,
    founding INTEGER NOT NULL, -- good only while the organisation has no admin
    created_by TEXT, -- NULL for the command line
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL -- 0 once used or withdrawn
) STRICT;
CREATE INDEX invitations_open ON invitations (organisation_id, expires_at);

-- Desktops that a person approved in a browser, until they collect their session.
CREATE TABLE approvals (
    challenge TEXT PRIMARY KEY,
    session_id INTEGER NOT NULL REFERENCES sessions,
    device TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Recent wrong passwords, by a digest of the e-mail, of the client's address, or of both.
CREATE TABLE guesses (
    digest TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX guesses_by_expiry ON guesses (expires_at);

-- What each channel has been told, or is still to be.
CREATE TABLE notices (
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    channel TEXT NOT NULL,
    matter TEXT NOT NULL,
    noticed_at INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    next_try_at INTEGER, -- NULL once delivered
    error TEXT,
    PRIMARY KEY (organisation_id, channel, matter)
) STRICT, WITHOUT ROWID;

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    network TEXT NOT NULL,
    realm TEXT NOT NULL,
    remote_id TEXT NOT NULL,
    server TEXT NOT NULL,
    handle TEXT NOT NULL,
    name TEXT NOT NULL,
    url TEXT,
    text_limit INTEGER NOT NULL,
    supplies_card INTEGER NOT NULL,
    can_post INTEGER NOT NULL,
    can_list INTEGER NOT NULL,
    can_delete INTEGER NOT NULL,
    api_version TEXT,
    variant TEXT,
    settings TEXT NOT NULL,
    template TEXT,
    tags TEXT,
    spacing_minutes INTEGER NOT NULL DEFAULT 0,
    quiet_hours TEXT,
    second_reader INTEGER NOT NULL DEFAULT 0,
    credentials TEXT NOT NULL, -- encrypted
    credentials_version INTEGER NOT NULL DEFAULT 1,
    expires_at INTEGER,
    renew_at INTEGER,
    refresh_lease_until INTEGER NOT NULL DEFAULT 0,
    cause TEXT,
    message TEXT,
    UNIQUE (organisation_id, network, realm, remote_id)
) STRICT;

-- An account on its way to being connected.
CREATE TABLE connections (
    id TEXT PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    version INTEGER NOT NULL DEFAULT 1,
    progress TEXT NOT NULL, -- encrypted
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE charges (
    account_id INTEGER NOT NULL REFERENCES accounts,
    month TEXT NOT NULL,
    charge TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (account_id, month, charge)
) STRICT, WITHOUT ROWID;

CREATE TABLE lanes (
    account_id INTEGER PRIMARY KEY REFERENCES accounts,
    worker INTEGER,
    lease_until INTEGER NOT NULL DEFAULT 0,
    read_at INTEGER,
    failed_reads INTEGER NOT NULL DEFAULT 0,
    read_after INTEGER NOT NULL DEFAULT 0,
    waived_until INTEGER NOT NULL DEFAULT 0,
    held_until INTEGER NOT NULL DEFAULT 0,
    doubts INTEGER NOT NULL DEFAULT 0,
    doubts_read INTEGER NOT NULL DEFAULT 0,
    unknowns INTEGER NOT NULL DEFAULT 0,
    scan_at INTEGER NOT NULL,
    scanned_at INTEGER
) STRICT;

CREATE TABLE pauses (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    account_id INTEGER REFERENCES accounts,
    network TEXT,
    reason TEXT NOT NULL,
    actor TEXT NOT NULL,
    at INTEGER NOT NULL,
    ended_at INTEGER
) STRICT;
CREATE INDEX pauses_in_force ON pauses (organisation_id) WHERE ended_at IS NULL;

CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    url TEXT NOT NULL,
    title TEXT NOT NULL,
    pushed INTEGER NOT NULL DEFAULT 0, -- by a webhook, in which case `url` is the site's and is never read
    secret TEXT, -- the webhook's, encrypted
    tracking TEXT NOT NULL DEFAULT '', -- one parameter a line
    etag TEXT,
    last_modified TEXT,
    read_at INTEGER,
    next_read_at INTEGER, -- NULL once removed: the row stays, since it scopes its entries' ids
    newest_at INTEGER, -- the latest date that it has given an entry
    gap_at INTEGER, -- what `newest_at` was, while older pages that failed are still to be read back to it
    failures INTEGER NOT NULL DEFAULT 0,
    error_code TEXT,
    error_message TEXT,
    UNIQUE (organisation_id, url, pushed)
) STRICT;

CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY,
    feed_id INTEGER NOT NULL REFERENCES feeds,
    event TEXT NOT NULL, -- a digest of its id
    payload TEXT NOT NULL,
    received_at INTEGER NOT NULL,
    work_at INTEGER, -- NULL once its article is recorded
    UNIQUE (feed_id, event)
) STRICT;
CREATE INDEX deliveries_due ON deliveries (work_at) WHERE work_at IS NOT NULL;

CREATE TABLE feed_accounts (
    feed_id INTEGER NOT NULL REFERENCES feeds,
    account_id INTEGER NOT NULL REFERENCES accounts,
    PRIMARY KEY (feed_id, account_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    digest TEXT NOT NULL,
    rule TEXT NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX rules_in_force ON rules (organisation_id, digest) WHERE NOT removed;

CREATE TABLE articles (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    uid TEXT NOT NULL,
    feed_id INTEGER NOT NULL REFERENCES feeds, -- the first to list it
    title TEXT NOT NULL,
    url TEXT, -- as received
    summary TEXT NOT NULL,
    section TEXT,
    categories TEXT NOT NULL, -- one a line
    image TEXT,
    folded TEXT NOT NULL, -- title and address, for search
    title_key TEXT NOT NULL,
    slug TEXT,
    canonical TEXT,
    published_at INTEGER,
    seen_at INTEGER NOT NULL,
    message TEXT, -- what a person wrote for all accounts
    message_by TEXT,
    message_revision INTEGER NOT NULL DEFAULT 0,
    notes INTEGER NOT NULL DEFAULT 0,
    pasted INTEGER NOT NULL DEFAULT 0, -- a person brought it, and no source has listed it yet
    withdrawn INTEGER NOT NULL DEFAULT 0,
    visit_at INTEGER,
    held TEXT,
    resembles_id INTEGER REFERENCES articles,
    merged_into INTEGER REFERENCES articles,
    old INTEGER NOT NULL DEFAULT 0,
    ignored INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX articles_held ON articles (organisation_id) WHERE held IS NOT NULL;
CREATE INDEX articles_pasted ON articles (organisation_id, seen_at) WHERE pasted;
CREATE INDEX articles_by_title ON articles (title_key, published_at);
CREATE INDEX articles_by_slug ON articles (slug, id) WHERE slug IS NOT NULL;
CREATE INDEX articles_to_visit ON articles (visit_at) WHERE visit_at IS NOT NULL;
CREATE INDEX articles_resembling ON articles (resembles_id) WHERE resembles_id IS NOT NULL;
CREATE INDEX articles_merged ON articles (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX articles_listed ON articles (organisation_id, id) WHERE merged_into IS NULL;
CREATE INDEX articles_old ON articles (organisation_id, id) WHERE old;
CREATE INDEX articles_by_url ON articles (url);

CREATE TABLE withdrawals (
    id INTEGER PRIMARY KEY,
    article_id INTEGER NOT NULL UNIQUE REFERENCES articles,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    actor TEXT NOT NULL,
    at INTEGER NOT NULL,
    reason TEXT NOT NULL,
    erased_at INTEGER
) STRICT;

CREATE TABLE presences (
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    name TEXT NOT NULL,
    article_id INTEGER NOT NULL REFERENCES articles,
    until INTEGER NOT NULL,
    PRIMARY KEY (organisation_id, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE identifiers (
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    digest TEXT NOT NULL,
    name TEXT NOT NULL,
    article_id INTEGER NOT NULL REFERENCES articles,
    settled INTEGER NOT NULL DEFAULT 0, -- a person said that new entries at this address are this article
    PRIMARY KEY (organisation_id, digest)
) STRICT, WITHOUT ROWID;
CREATE INDEX identifiers_by_article ON identifiers (article_id);

CREATE TABLE shared_addresses (
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    digest TEXT NOT NULL,
    PRIMARY KEY (organisation_id, digest)
) STRICT, WITHOUT ROWID;

CREATE TABLE listings (
    feed_id INTEGER NOT NULL REFERENCES feeds,
    article_id INTEGER NOT NULL REFERENCES articles,
    digest TEXT NOT NULL, -- of what this feed last said, to tell a correction from another feed's wording
    PRIMARY KEY (article_id, feed_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX listings_by_feed ON listings (feed_id, article_id);

-- The files are in the data folder, each named by its id, which is a digest of its content.
CREATE TABLE images (
    id TEXT NOT NULL,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    origin TEXT, -- where it was downloaded from, and what that file was
    public_until INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (id, organisation_id)
) STRICT;

CREATE TABLE intents (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    article_id INTEGER NOT NULL REFERENCES articles,
    account_id INTEGER NOT NULL REFERENCES accounts,
    kind TEXT NOT NULL,
    campaign INTEGER NOT NULL,
    key TEXT NOT NULL,
    state TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 1,
    revision INTEGER NOT NULL DEFAULT 1,
    text TEXT NOT NULL,
    length INTEGER NOT NULL,
    link TEXT,
    mark TEXT NOT NULL,
    edited TEXT, -- the folded text once a person has written it; NULL while it follows the article
    flaw TEXT,
    image TEXT,
    lack TEXT,
    author TEXT, -- who last wrote the text, or asked for its second reading
    submitted INTEGER NOT NULL DEFAULT 0,
    scheduled INTEGER NOT NULL DEFAULT 0,
    reread INTEGER NOT NULL DEFAULT 0, -- its article's page must be read before it goes
    barred INTEGER NOT NULL DEFAULT 0, -- its article is withdrawn
    amending_until INTEGER NOT NULL DEFAULT 0, -- the lease of whoever is editing its live post
    validated_by TEXT, -- set while the present revision stands validated
    due_at INTEGER,
    urgent INTEGER NOT NULL DEFAULT 0,
    acknowledged_post_id INTEGER NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    cause TEXT,
    message TEXT,
    look TEXT,
    looked_at INTEGER,
    remote_id TEXT,
    post_url TEXT,
    attested_by TEXT,
    updated_at INTEGER NOT NULL,
    UNIQUE (article_id, account_id, kind, campaign), -- an article belongs to one organisation
    -- A container can be known to be published before its post's id is.
    CHECK ((remote_id IS NOT NULL) = (state IN ('published', 'deleted')) OR (state = 'published' AND attempts > 0))
) STRICT;
CREATE INDEX intents_by_state ON intents (organisation_id, state, id);
CREATE INDEX intents_by_account ON intents (account_id, id);
CREATE INDEX intents_lacking ON intents (lack, id) WHERE lack IS NOT NULL AND state = 'prepared';
CREATE INDEX intents_barred ON intents (id) WHERE barred;
CREATE INDEX intents_by_key ON intents (key);
CREATE INDEX intents_by_cause ON intents (organisation_id, cause, id) WHERE cause IS NOT NULL;
CREATE INDEX intents_in_lane ON intents (account_id, urgent DESC, due_at, id) WHERE state = 'queued';

-- The headlines that a scheduled post's article had when it was validated.
CREATE TABLE headlines (
    intent_id INTEGER PRIMARY KEY REFERENCES intents,
    revision INTEGER NOT NULL,
    in_feed TEXT NOT NULL,
    on_page TEXT
) STRICT;

CREATE TABLE proposals (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    article_id INTEGER NOT NULL REFERENCES articles,
    account_id INTEGER NOT NULL REFERENCES accounts,
    campaign INTEGER NOT NULL,
    digest TEXT NOT NULL, -- of the text
    text TEXT NOT NULL,
    reason TEXT,
    actor TEXT NOT NULL,
    at INTEGER NOT NULL,
    state TEXT NOT NULL,
    decided_by TEXT,
    UNIQUE (article_id, account_id, digest)
) STRICT;
CREATE INDEX proposals_by_organisation ON proposals (organisation_id, id);
CREATE INDEX proposals_by_state ON proposals (organisation_id, state, id);

-- The result of the steps before a create call.
CREATE TABLE stages (
    intent_id INTEGER PRIMARY KEY REFERENCES intents,
    revision INTEGER NOT NULL,
    result TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

-- Attempts, posts and the trail are written at every send, with ids read in the same transaction from rows
-- that are never deleted. They have no foreign keys, which would cost a look-up and a row lock each.
CREATE TABLE attempts (
    intent_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    account_id INTEGER NOT NULL,
    text TEXT NOT NULL,
    link TEXT,
    payload TEXT NOT NULL,
    chosen_id TEXT,
    lead TEXT,
    last_post_id INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    outcome TEXT, -- NULL while in flight
    reply TEXT,
    ended_at INTEGER,
    next_look_at INTEGER,
    PRIMARY KEY (intent_id, number)
) STRICT;
CREATE UNIQUE INDEX attempts_one_in_flight ON attempts (account_id) WHERE outcome IS NULL;
CREATE INDEX attempts_unknown ON attempts (account_id, next_look_at) WHERE outcome = 'unknown';
CREATE INDEX attempts_awaiting_look ON attempts (account_id, next_look_at) WHERE next_look_at IS NOT NULL;

CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    account_id INTEGER NOT NULL,
    remote_id TEXT NOT NULL,
    url TEXT,
    text TEXT NOT NULL,
    links TEXT NOT NULL, -- one a line
    created_at INTEGER NOT NULL,
    intent_id INTEGER,
    adopted INTEGER NOT NULL DEFAULT 0,
    replies INTEGER,
    shares INTEGER,
    likes INTEGER,
    counted_at INTEGER,
    gone_at INTEGER,
    UNIQUE (account_id, remote_id)
) STRICT;
CREATE INDEX posts_in_time ON posts (account_id, created_at);
CREATE INDEX posts_by_url ON posts (url);
CREATE INDEX posts_by_intent ON posts (intent_id) WHERE intent_id IS NOT NULL;

-- The links and text of each post that was unclaimed when it was read.
CREATE TABLE post_marks (
    account_id INTEGER NOT NULL,
    mark TEXT NOT NULL,
    post_id INTEGER NOT NULL REFERENCES posts,
    PRIMARY KEY (account_id, mark, post_id)
) STRICT, WITHOUT ROWID;

-- Deletions that a person confirmed outside any pair.
CREATE TABLE removals (
    post_id INTEGER PRIMARY KEY REFERENCES posts,
    tries INTEGER NOT NULL DEFAULT 0,
    next_try_at INTEGER, -- NULL once the post is gone
    cause TEXT,
    message TEXT
) STRICT;
CREATE INDEX removals_due ON removals (next_try_at) WHERE next_try_at IS NOT NULL;

CREATE TABLE pairs (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL REFERENCES organisations,
    account_id INTEGER NOT NULL REFERENCES accounts,
    article_id INTEGER REFERENCES articles,
    first_post_id INTEGER NOT NULL REFERENCES posts,
    second_post_id INTEGER NOT NULL REFERENCES posts,
    state TEXT NOT NULL,
    score INTEGER NOT NULL,
    grounds TEXT NOT NULL,
    likely_cause TEXT NOT NULL,
    detected_at INTEGER NOT NULL,
    decided_by TEXT,
    decided_at INTEGER,
    victim TEXT, -- a remote id
    tries INTEGER NOT NULL DEFAULT 0,
    next_try_at INTEGER, -- set while a deletion is pending
    delete_sent_at INTEGER,
    cause TEXT,
    message TEXT
) STRICT;
CREATE INDEX pairs_by_first_post ON pairs (first_post_id);
CREATE INDEX pairs_by_second_post ON pairs (second_post_id);
CREATE INDEX pairs_by_state ON pairs (organisation_id, state, id);
CREATE INDEX pairs_deleting ON pairs (next_try_at) WHERE next_try_at IS NOT NULL;

CREATE TABLE trail (
    id INTEGER PRIMARY KEY,
    organisation_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    event TEXT NOT NULL,
    intent_id INTEGER,
    account_id INTEGER,
    article_id INTEGER,
    pair_id INTEGER,
    version INTEGER, -- the intent's, once changed
    attempt INTEGER,
    detail TEXT NOT NULL,
    words_digest TEXT
) STRICT;
CREATE INDEX trail_by_intent ON trail (intent_id, id) WHERE intent_id IS NOT NULL;
CREATE INDEX trail_by_pair ON trail (pair_id) WHERE pair_id IS NOT NULL;
CREATE INDEX trail_by_article ON trail (article_id) WHERE intent_id IS NULL;
CREATE INDEX trail_in_time ON trail (organisation_id, at, id);
CREATE INDEX trail_by_account ON trail (organisation_id, account_id, at, id);
-- What these two leave out is written at every send, and is common enough to be found without them.
CREATE INDEX trail_by_actor ON trail (organisation_id, actor, at, id) WHERE actor <> 'semel';
CREATE INDEX trail_by_event ON trail (organisation_id, event, at, id)
WHERE event NOT IN ('prepared', 'validated', 'attempted', 'published');
CREATE INDEX trail_by_words ON trail (words_digest) WHERE words_digest IS NOT NULL;

-- Post texts and the networks' words, apart from the trail so that they can be erased.
CREATE TABLE words (
    digest TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TRIGGER trail_refuses_updates BEFORE UPDATE ON trail
BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER trail_refuses_deletes BEFORE DELETE ON trail
BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;

-- What a search reads. A row's id is its article's, shifted, plus its intent's if the words are an editor's own.
CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = 'trigram', detail = none, columnsize = 0);

CREATE TRIGGER search_new_article AFTER INSERT ON articles
BEGIN INSERT INTO search (rowid, words) VALUES (NEW.id << 32, NEW.folded); END;
CREATE TRIGGER search_changed_article AFTER UPDATE OF folded ON articles WHEN NEW.folded <> OLD.folded
BEGIN UPDATE search SET words = NEW.folded WHERE rowid = NEW.id << 32; END;
CREATE TRIGGER search_new_intent AFTER INSERT ON intents WHEN NEW.edited IS NOT NULL
BEGIN INSERT INTO search (rowid, words) VALUES ((NEW.article_id << 32) + NEW.id, NEW.edited); END;
CREATE TRIGGER search_changed_intent AFTER UPDATE OF edited, article_id ON intents
WHEN NEW.edited IS NOT OLD.edited OR NEW.article_id <> OLD.article_id
BEGIN
    DELETE FROM search WHERE rowid = (OLD.article_id << 32) + OLD.id;
    INSERT INTO search (rowid, words) SELECT (NEW.article_id << 32) + NEW.id, NEW.edited WHERE NEW.edited IS NOT NULL;
END;
