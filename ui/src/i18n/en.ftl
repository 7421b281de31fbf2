## Everywhere

review = Review
publications = Publications
sources = Sources
accounts = Accounts
screens = Screens
close = Close
dismiss = Dismiss
save = Save
loading = Loading
load-failed = This could not be loaded
try-again = Try again
technical-details = Technical details
field-required = Required
field-not-address = Start with https://
untitled = Untitled article
stream-dropped = Live updates stopped { $when }, so this screen may be out of date. Reconnecting…
time-today = at { $time }
time-on = on { $day } at { $time }
time-now = just now
time-minutes = { $minutes } min
time-hours = { $hours } h
network-mastodon = Mastodon
network-bluesky = Bluesky
role-editor = editor
role-supervisor = supervisor
role-support = support
role-agent = agent
role-admin = admin

## Sidebar and keyboard

count-to-review = { $count } to review
count-uncertain = { $count } uncertain
count-needs-action =
    { $count ->
        [one] 1 needs a person
       *[other] { $count } need a person
    }
switch-desk = Switch desk
sign-out = Sign out
palette = Go to or search
palette-hint = Go to a screen, or search the publications…
show-uncertain = Show uncertain sends
show-needs-action = Show sends that need action
search-for = Search the publications for “{ $q }”
shortcuts = Shortcuts
shortcut-move = Next and previous row
shortcut-edit = Edit the first draft
shortcut-leave = Leave the text, or close the panel
shortcut-validate = Validate the ticked drafts
shortcut-skip = Skip the article
shortcut-screens = Review, Publications, Sources, Accounts
key-escape = Esc
single-keys = Use single-key shortcuts

## First launch

tagline = Every post goes out once.
door-rehearsal = Try the rehearsal newsroom
door-rehearsal-text = A simulated news site and two simulated networks. Validate posts, cut the connection, see what happens. Nothing leaves this computer.
door-own = Use your own feed
door-own-text = Connect a Mastodon or Bluesky account and add your site’s feed. Nothing is posted until you validate it.
desk-failed = This desk could not be opened.
token = API token
token-remember = Stay signed in on this device
token-how = No token yet? On the machine that runs Semel, an admin makes one with:
token-expired = Your token is no longer accepted. Paste a new one.
sign-in = Sign in
set-up-title = Set up your desk
set-up-text = Two steps to your first drafts. Nothing is posted until you validate it.
connect-another = Connect another account

## Rehearsal

rehearsal = Rehearsal
rehearsal-explained = Nothing here reaches a real network.
publish-article = Publish a new article
fault-on = Fault on { $network }
fault-none = No fault
fault-created-then-cut = Posts, then cuts the connection
fault-created-then-5xx = Posts, then reports an error
fault-garbled-reply = Posts, then garbles its reply
fault-late-creation = Posts late
fault-read-lag = Lists posts late (shows only with a lost answer)
fault-rate-limited = Limits the rate
fault-expired-token = Refuses the token
fault-outage = Is down
holdings-count =
    { $count ->
        [one] 1 post
       *[other] { $count } posts
    }
holdings-title = What { $network } really holds
holdings-explained = The simulated network’s own record, whatever Semel believes. Newest first.
holdings-empty = No post yet. Validate a draft and it will show here, once.

## Review

articles = Articles
back-to-list = Back to the articles
clear-finished = Clear { $count } finished
review-empty = Nothing to review
review-empty-text = Semel reads your feeds every minute. New articles appear here with their drafts.
ask-an-admin = Ask an admin to add the newsroom’s feed.
no-drafts = This article has no draft. Its feed drafts for no account, or it is older than the feed’s first read.
text-for = Text for { $account }
preview-on = As it will look on { $network }
counter = { NUMBER($length, useGrouping: "false") }/{ NUMBER($limit, useGrouping: "false") }
over-limit = { $count } too many
save-pending = Saving…
save-done = Saved
save-local = Not saved; kept on this device
skip = Skip
validate = Validate { $count }
validate-none = Validate
validate-in-flight = Sending…
obstacle-conflict = Choose a text for { $account }, or untick it.
obstacle-unread = Read the new text for { $account }, or untick it.
obstacle-same-link = { $account } already has this link: decide, or untick it.
obstacle-empty = Write a text for { $account }, or untick it.
obstacle-too-long = Shorten the text for { $account }, or untick it.
conflict-title = This draft was changed elsewhere while you were writing. Choose the text to keep.
conflict-too-late = This draft was decided elsewhere before your change was saved. Your text was not used.
conflict-mine = Your text
conflict-theirs = The saved text
conflict-keep-mine = Keep mine
conflict-take-theirs = Use the saved text
conflict-discard = Discard my text
unread-title = This text was just changed elsewhere. Read it before you validate.
unread-confirm = I have read it
same-link-title =
    { $count ->
        [one] This account already has a post with this link.
       *[other] This account already has { $count } posts with this link.
    }
same-link-explained = Adopt a post made outside Semel to count it as this article’s: nothing more is sent.
same-link-acknowledge = Post this draft as well
draft-will-wait = You can validate now: the post waits until the account can send.
setback-title = A validation did not go through.
open-in-review = Open in Review
article-is-held = Held
hold-question = Is this a new article? Semel drafts nothing until you decide.
held-reused_address = Its address belongs to an earlier article with another title. It may be a new story, or the same page rewritten.
held-no_identity = The feed gives it no usable id or address, so Semel cannot tell whether it has seen it before.
hold-release = Draft it as new
hold-ignore = Ignore it

## States and their actions

state-prepared = Draft
state-queued = Queued
state-sending = Sending
state-uncertain = Uncertain
state-published = Published
state-needs_action = Needs action
state-cancelled = Cancelled
state-deleted = Deleted
state-on-account = { $account }: { $state }
queued-explained = Validated, and waiting for its turn.
queued-until-resumed = This post waits until a supervisor resumes it.
queued-until-reconnected = This post waits until an admin reconnects the account.
account-is-paused = This account is paused.
next-try = Semel tries again { $when }.
keeps-trying = Semel keeps trying by itself.
sending-explained = Waiting for { $network } to answer.
published-explained = Confirmed by { $network }.
cancelled-explained = A person dropped this post.
deleted-explained = The post is no longer on { $network }.
uncertain-not-looked = No clear answer came. Semel is about to look at the account.
uncertain-explained = The post may be live, so Semel does not risk a second one. It keeps looking by itself.
look-found = Found on the account { $when }.
look-close = A similar post was found { $when }: compare it with this text.
look-not_found = Not found on the account { $when }. It may still appear.
look-could_not_check = Could not check the account { $when }.
check-now = Check now
abandon = Abandon…
abandon-title = Abandon this send?
abandon-explained = This deletes nothing: the post may be live. Semel keeps looking, and marks it as published if it appears. Posting it by hand now could make a duplicate.
abandon-confirm = Abandon the send
resend = Send again…
resend-title = Send this post again?
resend-risk = If the first attempt did go out, the account will show the post twice.
resend-unlocks = This unlocks once a check, made five minutes or more after the attempt, has found nothing.
resend-override = As a supervisor, you can send sooner by giving a reason.
resend-confirm = Send again
nothing-posted = This post has not gone out.
withdraw = Withdraw
back-to-draft = Back to draft
cancel-send = Cancel the send
restore = Restore
retry = Retry
send-anyway = Send anyway
adopt = Adopt this post
posted-when = Posted { $when }
view-post = View post
view-on = View on { $network }

## Problems: what happened, then what to do

cause-temporary = { $network } is not answering.
cause-rate_limit = { $network } asks Semel to slow down.
cause-reconnect = { $network } no longer accepts this account’s credentials.
cause-permission = { $network } does not allow this account to post.
cause-media = { $network } refused the picture.
cause-content = { $network } refused the text.
cause-link_on_account = The account already has a post with this link.
cause-unreadable = Semel cannot read the account, and never posts without looking first.
cause-stale = The validation is too old to send without a second look.
fix-temporary = Retry once { $network } is back.
fix-rate_limit = Wait a few minutes, then retry.
fix-reconnect = Reconnect the { $network } account.
fix-permission = Reconnect the { $network } account with the right to post.
fix-media = Check the article’s picture, then retry.
fix-content = Take the post back to draft and change its text.
fix-link_on_account = Adopt the existing post, or send this one anyway.
fix-unreadable = Check that { $network } is up, or reconnect the account with the right to read.
fix-stale = Check that this is still news, then validate it again.

## Refusals

no-answer = Semel is not answering. Check that it is running, then try again.
error-unauthenticated = This token is not accepted. Check that it was copied whole.
error-forbidden = Your role does not allow this. Ask an admin.
error-not_found = This no longer exists. Go back to the list.
error-invalid_request = Correct what you entered, then try again.
error-too_large = This is too large. Shorten it, then try again.
error-stale_revision = The draft changed in the meantime. Read it, then validate again.
error-stale_decision = This post changed in the meantime. Look at it again before you decide.
error-wrong_state = This post has moved on, so that no longer applies.
error-text_empty = Write a text first.
error-text_too_long = Shorten the text: it is over the network’s limit.
error-unresolved_attempt = An earlier attempt may have gone out. Check the account first.
error-post_gone = That post has been deleted from the account.
error-resend_locked = It is too soon to send again. Check the account in a few minutes.
error-credentials_refused = The network refused these credentials. Check them, or make new ones.
error-server_unreachable = The server could not be reached. Check its address.
error-feed_unreachable = The feed could not be reached. Check its address, and that the site is up.
error-feed_unreadable = This address does not give a readable feed. Use the site’s RSS, Atom or JSON feed.
error-unavailable = Semel cannot do this right now. Try again in a moment.

## Publications

search = Search
search-hint = Search the publications
filter-state = State
filter-account = Account
all-states = All states
all-accounts = All accounts
no-match = Nothing matches
no-match-text = Try other words, or widen the filters.
clear-filters = Clear the filters
publications-empty = No publication yet
publications-empty-text = Every draft shows here with its state, from Review to its permalink.
publication-details = Details
fact-link = Link
fact-validated-by = Validated by
fact-revision = Revision
fact-campaign = Campaign
fact-remote-id = Post id
fact-key = Key
attempts = Attempts
attempt-number = Attempt { $number }:
attempt-in-flight = on its way.
attempt-payload = What was sent
attempt-reply = What came back
outcome-created = the post was created.
outcome-not_created = nothing was created.
outcome-unknown = no clear answer.
outcome-confirmed = no clear answer, then the post was found.
next-look = Next look { $when }.
trail = Trail
exact-words = Exact words
reason-given = Reason: “{ $reason }”.

## The trail

event-prepared = { $actor } prepared the draft.
event-edited = { $actor } edited the text (revision { $revision }).
event-retitled = The article’s title changed, and the draft followed.
event-validated = { $actor } validated revision { $revision }.
event-repeated = { $actor } asked again; the existing operation was found and nothing more was sent.
event-attempted = Attempt { $attempt } left for { $network }.
event-replayed = Semel replayed the same write, which cannot make a second post.
event-published = { $network } confirmed the post.
event-refused = Nothing was created.
event-needs_action = The send stopped, to wait for a person.
event-uncertain = No clear answer came: the post may exist.
event-looked = { $actor } looked at the account.
event-confirmed = Semel found the post on the account: it is published.
event-adopted = { $actor } adopted a post already on the account.
event-withdrawn = { $actor } took the post back to draft.
event-expired = The validation grew too old, and the post was not sent.
event-cancelled = { $actor } cancelled the post.
event-restored = { $actor } restored the draft.
event-retried = { $actor } asked for another try.
event-resent = { $actor } chose to send again.
event-deleted = The post is gone from { $network }.
event-pair_found = Semel found two posts that look like duplicates.
event-account_connected = { $actor } connected the account.
event-account_unreadable = The account could not be read several times in a row.
event-read_waived = { $actor } allowed sending without reading the account first.
event-paused = { $actor } paused the account.
event-resumed = { $actor } resumed the account.
event-feed_added = { $actor } added the feed.
event-feed_changed = { $actor } changed the feed’s accounts.
event-feed_removed = { $actor } removed the feed.
event-article_held = Semel held the article for a person to decide.
event-article_released = { $actor } drafted the held article as new.
event-article_ignored = { $actor } ignored the held article.

## Sources and accounts

health-good = Working
health-paused = Paused
health-waiting = Waiting
health-broken = Needs action
last-read = Last read { $when }
never-read = Not read yet
sources-empty = No feed yet
sources-empty-text = Add your site’s RSS, Atom or JSON feed, and each new article gets a draft per account.
add-feed = Add a feed
add-feed-submit = Add the feed
feed-address = Feed address
feed-address-hint = RSS, Atom or JSON Feed. On WordPress, the site’s address followed by /feed.
draft-for = Draft each article for
connect-first = No account is connected yet. You can choose this feed’s accounts later.
backfill = Articles already in the feed
backfill-choice =
    { $count ->
        [0] Draft none of them
       *[other] Draft the { $count } newest
    }
feed-without-accounts = This feed drafts for no account.
read-now = Read now
choose-accounts = Choose accounts
remove = Remove
remove-title = Remove { $name }?
remove-explained = Semel stops reading this feed. Its articles, drafts and posts stay.
accounts-empty = No account yet
accounts-empty-text = Connect the newsroom’s Mastodon or Bluesky account to start drafting for it.
connect-account = Connect an account
choose-network = Network
connect = Connect
reconnect = Reconnect
reconnect-title = Reconnect { $account }
server = Server
access-token = Access token
access-token-hint = On your server: Preferences, Development, New application, with the read and write scopes.
handle = Handle
app-password = App password
app-password-hint = In Bluesky: Settings, Privacy and security, App passwords. Not the account’s own password.
own-server-hint = Leave it empty unless the account is hosted on its own server.
pause = Pause
pause-title = Pause { $account }
pause-explained = Nothing more leaves for this account until a supervisor resumes it. Validated posts wait.
paused-by = Paused by { $actor } { $when }.
paused-explained = Validated posts wait until a supervisor resumes the account.
resume = Resume
reason = Reason
reason-hint = Your colleagues see it, and it stays in the trail.
waive-read = Send without reading
waive-read-explained = For one minute, Semel sends without reading the account first. It will not see a post that someone made by hand, so a link could go out twice.
