## Everywhere

review = Review
publications = Publications
attention = Attention
back = Back to the list
the-network = the network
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
shortcut-screens = Go to a screen
show-duplicates = Show duplicates
story-of = Find the story of “{ $q }”
shortcut-tabs = Previous and next tab
shortcut-select = Select an uncertain send, or all
shortcut-confirm = Confirm in a dialog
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
plant-duplicate = Plant a duplicate
fault-on = Fault on { $network }
fault-none = No fault
fault-created-then-cut = Posts, then cuts the connection
fault-created-then-5xx = Posts, then reports an error
fault-garbled-reply = Posts, then garbles its reply
fault-late-creation = Posts late
fault-cut-uncreated = Cuts the connection, posts nothing
fault-refused = Refuses the post
fault-read-lag = Loses the answer, lists the post late
fault-rate-limited = Limits the rate
fault-expired-token = Refuses the token
fault-outage = Is down
read-lag-hint = Late listing changes nothing while the network answers clearly: it shows only together with a lost answer.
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
account-is-held = This account is on hold, as the network asked or after a failure.
account-not-read = Semel has not managed to read this account yet, and never posts without looking first.
attested-by = Attested by { $actor }
share-again = Share again…
share-again-title = Share this article again?
share-again-explained = This prepares a new draft for this account, with a key of its own. Nothing is posted until you validate it, and the two posts never count as duplicates.
share-again-confirm = Prepare a new draft
next-try = Semel tries again { $when }.
keeps-trying = Semel keeps trying by itself.
sending-explained = Waiting for { $network } to answer.
published-explained = Confirmed by { $network }.
cancelled-explained = A person dropped this post.
deleted-explained = The post is no longer on { $network }.
uncertain-not-looked = No clear answer came. Semel is about to look at the account.
uncertain-explained = The post may be live, so Semel does not risk a second one.
look-found = Found on the account { $when }.
look-close = A post that may be this one was found { $when }.
look-not_found = Not found on the account { $when }. It may still appear.
look-could_not_check = Could not check the account { $when }.
no-next-look = No further look is planned.
compare = Compare and decide
attest = Paste its address…
attest-title = Did you find the post yourself?
attest-address = Address of the post
attest-hint = Semel reads it and checks its author. If it cannot, the post counts as published on your word, with your name.
attest-confirm = Mark as published
resend-opens = Sending again risks a duplicate. It unlocks if a check { $when } or later finds nothing.
resend-open = Sending again is unlocked: a late check found nothing. That is no proof.
resend-ask-supervisor = If it cannot wait, a supervisor can send it sooner.
check-now = Check now
abandon = Abandon…
abandon-title =
    { $count ->
        [one] Abandon this send?
       *[other] Abandon these { $count } sends?
    }
abandon-explained = This deletes nothing: the post may be live. Semel keeps looking, and marks it as published if it appears. Posting it by hand now could make a duplicate.
abandon-confirm =
    { $count ->
        [one] Abandon the send
       *[other] Abandon { $count } sends
    }
resend = Send again…
resend-title =
    { $count ->
        [one] Send this post again?
       *[other] Send these { $count } posts again?
    }
resend-risk = If the first attempt did go out, the account will show the post twice.
resend-unlocks = Sending again unlocks once a check, made five minutes or more after the attempt, has found nothing.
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
not-saved = The file could not be written. Check your downloads folder, then try again.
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
error-post_taken = That post already belongs to another publication.
error-foreign_address = This is not the address of a post on this account. Copy it from the post itself.
error-pair_decided = This pair was settled in the meantime. Look at it again.
error-pair_overlap = One of these posts is part of another decision. Wait for that one to end, then look again.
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
fact-attested-by = Attested by
whole-story = The article’s whole story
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
event-pair_found = Semel found two posts that look like duplicates: { $kept } and { $post }.
event-account_connected = { $actor } connected the account.
event-account_unreadable = The account could not be read several times in a row.
event-read_waived = { $actor } allowed sending without reading the account first.
event-paused = { $actor } paused { $scope }.
event-resumed = { $actor } resumed { $scope }.
event-feed_added = { $actor } added the feed.
event-feed_changed = { $actor } changed the feed’s accounts.
event-feed_removed = { $actor } removed the feed.
event-article_held = Semel held the article for a person to decide.
event-article_released = { $actor } drafted the held article as new.
event-article_ignored = { $actor } ignored the held article.
event-attested = { $actor } gave the post’s address, which Semel could not read: it is published on their word.
event-pair_kept = { $actor } kept both posts.
event-pair_decided = { $actor } chose to delete post { $post } and keep { $kept }.
event-pair_deleted = The duplicate { $post } is gone from { $network }, and { $kept } stays.
event-pair_called_off = Nothing was deleted: the post to keep had vanished, a post was edited, or a day of tries had failed.
event-repointed = The publication now names post { $post }.
scope-account = the account
scope-network = every { $network } account
scope-all = everything
post-had = Post { $post } had { $reactions }.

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
pause-title = Pause sending
pause-explained = Nothing more leaves there until a supervisor resumes it. Validated posts wait, and other accounts go on.
pause-more = Pause…
pause-scope = What to pause
pause-everything = Everything
pause-network = Every { $network } account
paused-one = { $what } is paused.
paused-all = Everything is paused.
paused-by = Paused by { $actor } { $when }.
resume = Resume
reason = Reason
reason-hint = Your colleagues see it, and it stays in the trail.
waive-read = Send without reading
waive-read-explained = For one minute, Semel sends without reading the account first. It will not see a post that someone made by hand, so a link could go out twice.

## Attention: uncertain, failed and held

duplicates = Duplicates
failed = Failed
held = Held
uncertain-empty = Nothing in doubt
uncertain-empty-text = A send that gets no clear answer waits here while Semel looks for its post.
failed-empty = No failed send
failed-empty-text = A post that a network refuses shows here, with what to do about it.
holds-empty = No held article
holds-empty-text = When Semel cannot tell whether an article is new, it asks here.
not-looked-yet = Not checked yet
looked-found = Found
looked-close = Similar post found
looked-not_found = Not found
looked-could_not_check = Could not check
selection = Selection
select-all = Select all ({ $count } of { $total })
select-one = Select “{ $title }”
check-many = Check { $count }
what-we-sent = What we sent
the-post = The post
what-happened = What happened
account-around = The account around that time
around-blind = Semel has no fresh view of the account, so a post missing here proves nothing.
around-as-of = This is what it last read, { $when }.
around-nothing = The last look showed no post since. Networks can list a post minutes late.
sent-at = Sent { $time }
match-same = Same text
match-close = Similar
confirm-post = This is the post
view-account = View the account

## Posts and duplicates

origin-semel = Posted by Semel
origin-campaign = Shared again on purpose
origin-adopted = Adopted
origin-outside = Posted outside Semel
replies =
    { $count ->
        [one] 1 reply
       *[other] { $count } replies
    }
shares =
    { $count ->
        [one] 1 share
       *[other] { $count } shares
    }
likes =
    { $count ->
        [one] 1 like
       *[other] { $count } likes
    }
view = View
no-reactions = no reply, share or like
duplicates-empty = No duplicate to decide on
duplicates-empty-text = A scan reads the last 30 days of each account, posts from other tools included.
scan-accounts = Scan accounts
scan-running = Scanning…
scan-failed = Could not scan
scan-done =
    { $count ->
        [one] 1 post scanned
       *[other] { $count } posts scanned
    }
scan-partial = Partly scanned ({ $count })
scanned = Scanned { $when }
never-scanned = Not scanned yet
pair-is-open = To decide
pair-is-deleting = Deletion pending
pair-is-deleted = Duplicate deleted
pair-is-kept_both = Both kept
pair-is-called_off = Called off
pair-is-moot = No longer a pair
advice-more_engagement = Keep the post that has more replies, shares and likes.
advice-earlier = Keep the earlier post: neither has more replies, shares and likes.
advice-counts_unknown = Keep the earlier post. The counts could not be read, so check them on the network first.
advice-explained = Semel deletes nothing by itself. If both posts are meant to be there, keep both and it will not ask again.
keep-this = Keep
kept = Kept
keep-both = Keep both
counts-reading = Reading the counts…
counts-read = Counts read { $when }.
counts-unknown = The counts have not been read.
counts-failed = They could not be read just now.
why-paired = Why they were paired
ground-same_intent = Both come from one validation in Semel.
ground-same_link = They carry the same link, tracking tags aside.
ground-same_article = They point to the same article.
ground-same_text = Their words are the same.
ground-similar_text = Their words are nearly the same.
ground-close_in_time = They were posted { $gap } apart.
pair-detected = Detected { $date }. Score: { $score }/100.
likely-cause = Likely cause: { $cause }.
why-double_click = double click in another tool
why-two_workers = two senders at once
why-lost_response = lost answer, then a resend
why-changed_identity = article changed identity
why-posted_outside = posted outside Semel
why-unknown = unknown
neighbours = Around them on the account
no-neighbours = No other post around that time.
delete-this = Delete this one…
delete-title = Delete this post for good?
delete-loses = You lose its { $reactions }, and links to it stop working.
delete-loses-links = It has no reply, share or like to lose, but links to it stop working.
delete-loses-unknown = You lose its replies, shares and likes, which Semel could not count, and links to it stop working.
delete-against-advice = This is the post that Semel recommends keeping.
delete-keeps = The other post ({ $time }) stays. Semel first checks that it is still live, and deletes nothing if it is not.
delete-confirm = Delete the post
deletion-pending = The deletion has not gone through yet.
deletion-pending-text = Semel keeps trying, and notices if you delete the post by hand.
delete-by-hand = Open the post to delete
decided-by = Decided by { $actor } { $when }.
verdict-deleted = The duplicate is deleted, and one post stays.
verdict-kept-both = Both posts stay, and Semel will not ask again.
verdict-called-off = Nothing was deleted: the post to keep had vanished, a post was edited, or a day of tries had failed.
verdict-moot = One of the posts is gone, so there is nothing to decide.

## Stories and the whole trail

events = Events
find-story = Find the story
find-story-hint = Paste a permalink, an article address or a key
whole-trail = Whole trail
story = Story
no-story = Semel knows nothing by that address or key
no-story-text = Check that it was copied whole. For a post made by another tool, scan the accounts first, in Attention.
no-article = A post with no known article
no-entries = Semel had no part in this post.
posts = Posts
no-posts = Semel has seen no post for this article.
open-pair = See both posts
copy-summary = Copy a summary
summary-copied = Summary copied
copy-by-hand = Copy this summary
export = Export
exported = Saved as { $file }
filter-person = Person
filter-event = Event
filter-from = From
filter-to = To
all-events = All events
show-older = Show older
trail-empty = Nothing has happened yet
trail-empty-text = Every draft, send, look and decision is written here, for good.
no-entry-text = Type a person’s name in full, or widen the filters.
kind-prepared = Draft prepared
kind-edited = Draft edited
kind-retitled = Draft retitled
kind-validated = Validated
kind-repeated = Asked again
kind-attempted = Attempt
kind-replayed = Write replayed
kind-published = Published
kind-refused = Refused
kind-needs_action = Needs action
kind-uncertain = Uncertain
kind-looked = Looked
kind-confirmed = Found by a look
kind-adopted = Adopted
kind-attested = Attested
kind-withdrawn = Withdrawn
kind-expired = Expired
kind-cancelled = Cancelled
kind-restored = Restored
kind-retried = Retried
kind-resent = Sent again
kind-deleted = Post gone
kind-pair_found = Duplicate suspected
kind-pair_kept = Both kept
kind-pair_decided = Deletion decided
kind-pair_deleted = Duplicate deleted
kind-pair_called_off = Deletion called off
kind-repointed = Post replaced
kind-account_connected = Account connected
kind-account_unreadable = Account unreadable
kind-read_waived = Read waived
kind-paused = Paused
kind-resumed = Resumed
kind-feed_added = Feed added
kind-feed_changed = Feed changed
kind-feed_removed = Feed removed
kind-article_held = Article held
kind-article_released = Article released
kind-article_ignored = Article ignored

## Incidents and drills

incidents = Incidents
incidents-empty = No incident
incidents-empty-text = Each duplicate that a person deletes is counted here, with its likely cause.
incidents-grouped = By day, account and cause
confirmed-duplicates = Confirmed duplicates
chart = Duplicates by day: { $count } in { $days } days
chart-title = Duplicates by day
day = Day
detected = Detected
likely = Likely cause
drill = Drill
drills = Drills
replay = Replay
choose-drill = Choose a drill
run-drill = Run
drills-explained = Each drill stages one way to post twice, in a scratch database against simulated networks. Your accounts and your data are not touched.
drills-who = Support and admins can run them.
drill-title = Drill: { $name }
drill-running = Running against the simulated networks…
drill-held = Passed: each account holds exactly one post, and Semel names it.
drill-failed = The drill failed.
drill-ledger = What the networks really hold
key-entry = Here the existing operation was found
scenario-double-click = Double click
scenario-two-workers = Two workers
scenario-lost-response = Lost answer
scenario-late-creation = Late creation
scenario-killed-worker = Killed worker
scenario-changed-id = Changed id
scenario-one-network-down = One network down
scenario-restored-backup = Restored backup
staging-double-click = Five validations of one draft arrive at once.
staging-two-workers = Two copies of Semel race to send the same post.
staging-lost-response = The network creates the post, then the connection is cut.
staging-late-creation = The connection is cut, a look finds nothing, and the post lands later.
staging-killed-worker = Semel is killed in the middle of a send, then starts again.
staging-changed-id = The feed lists a published article again under another id.
staging-one-network-down = One network is down while the other takes its post.
staging-restored-backup = The database goes back to before the send, and the editor validates again.
