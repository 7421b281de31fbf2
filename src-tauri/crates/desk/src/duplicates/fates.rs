//! What follows when a read shows that a post was edited, is gone, or is back. The caller holds the lane's lock.

use semel_domain::{ENGINE, Event, PairState, RemotePost, State, Timestamp};
use semel_store::{Account, Intent, Note, Pair, Post, PostRef, Recorded, Topic, Tx};

use super::SCAN_SOON;
use super::record::note_pair;
use crate::Result;

/// Records posts just read. What was suspected or decided about a text no longer holds once it is edited.
pub(crate) async fn observe(
    tx: &mut Tx,
    account: &Account,
    posts: Vec<RemotePost>,
    now: Timestamp,
) -> Result<Recorded> {
    let recorded = tx.record_posts(account.id, posts, Some(now)).await?;
    if !recorded.edited.is_empty() {
        for pair in tx.pairs_with(&recorded.edited).await? {
            close_pair(tx, pair, false, now).await?;
        }
    }
    Ok(recorded)
}

/// Ends a pair that was open or pending. The next scan raises whatever is still doubled.
pub(super) async fn close_pair(tx: &mut Tx, mut pair: Pair, victim_is_gone: bool, now: Timestamp) -> Result<()> {
    let (state, event) = match pair.state {
        PairState::Open => (PairState::Moot, None),
        PairState::Deleting if victim_is_gone => (PairState::Deleted, Some(Event::PairDeleted)),
        PairState::Deleting => (PairState::CalledOff, Some(Event::PairCalledOff)),
        PairState::KeptBoth | PairState::Deleted | PairState::CalledOff | PairState::Moot => return Ok(()),
    };
    (pair.state, pair.problem, pair.next_try_at) = (state, None, None);
    tx.save_pair(&pair).await?;
    if let Some(event) = event {
        note_pair(tx, &pair, Note::new(now, ENGINE, event)).await?;
    }
    Ok(tx.scan_by(pair.account_id, now + SCAN_SOON).await?)
}

/// Records that a direct read found the post gone, whoever deleted it, and settles all that hung on it.
pub(crate) async fn forget_post(tx: &mut Tx, account: &Account, post: &Post, now: Timestamp) -> Result<()> {
    if !tx.mark_gone_if_live(post.id, now).await? {
        return Ok(());
    }
    tx.touch(account.organisation_id, Topic::Intents);
    for pair in tx.pairs_with(&[post.id]).await? {
        let was_victim = pair.is_deleting(post.id);
        close_pair(tx, pair, was_victim, now).await?;
    }

    let Some(post) = tx.post(account.id, post.id).await? else { return Ok(()) };
    if let Some(intent) = lock_owner(tx, &post).await? {
        let others = tx.posts_about(account.organisation_id, &[intent.id], &[]).await?;
        if let Some(live) = others.iter().find(|other| other.gone_at.is_none()) {
            return repoint(tx, &intent, live, ENGINE, now).await;
        }
        let note = Note::new(now, ENGINE, Event::Deleted).detail(|detail| detail.remote_id = Some(post.remote_id));
        tx.change_intent(&intent, note, |intent| intent.state = State::Deleted).await?;
    }
    Ok(())
}

/// Records that a direct read found a post that was thought gone.
pub(crate) async fn revive_post(tx: &mut Tx, post: &Post, now: Timestamp) -> Result<()> {
    tx.mark_live(post.id).await?;
    if let Some(id) = post.intent_id {
        let intent = tx.lock_intent(id).await?;
        if intent.state == State::Deleted {
            repoint(tx, &intent, post, ENGINE, now).await?;
        }
    }
    Ok(tx.scan_by(post.account_id, now + SCAN_SOON).await?)
}

/// Makes `post`, which is already this locked intent's, the one it names.
pub(super) async fn repoint(tx: &mut Tx, intent: &Intent, post: &Post, actor: &str, now: Timestamp) -> Result<()> {
    let note = Note::new(now, actor, Event::Repointed).detail(|detail| detail.remote_id = Some(post.remote_id.clone()));
    tx.change_intent(intent, note, |intent| {
        (intent.state, intent.post, intent.attested_by) = (State::Published, Some(PostRef::from(post)), None)
    })
    .await?;
    Ok(())
}

/// The intent that names this post, locked.
pub(super) async fn lock_owner(tx: &mut Tx, post: &Post) -> Result<Option<Intent>> {
    let Some(id) = post.intent_id else { return Ok(None) };
    let names_it = |intent: &Intent| intent.post.as_ref().is_some_and(|own| own.remote_id == post.remote_id);
    Ok(Some(tx.lock_intent(id).await?).filter(|intent| intent.state == State::Published && names_it(intent)))
}
