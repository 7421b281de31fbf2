//! The ledger's side of a pair: opening it, its trail entries, and what follows when a post is gone.
//! The caller holds the account's lane lock.

use semel_domain::pairing::Suspicion;
use semel_domain::text::canonical;
use semel_domain::{ArticleId, Circumstances, ENGINE, Event, IntentId, Origin, PairState, State, Timestamp};
use semel_store::{Account, Intent, Note, Pair, Post, PostRef, Subject, Topic, Tx};

use crate::Result;
use crate::duplicates::scanning::SCAN_SOON;

/// Opens a pair of two live posts, unless it was ever recorded.
pub(crate) async fn open_pair(
    tx: &mut Tx,
    suspicion: Suspicion,
    article: Option<ArticleId>,
    now: Timestamp,
) -> Result<()> {
    let posts = tx.posts_among([suspicion.first, suspicion.second]).await?;
    let [first @ Post { gone_at: None, .. }, second @ Post { gone_at: None, .. }] = &posts[..] else { return Ok(()) };
    let mut resent = false;
    for intent in posts.iter().filter_map(|post| post.intent_id) {
        resent |= tx.has_entry(intent, Event::Resent, None).await?;
    }
    let circumstances = Circumstances {
        sent: posts.iter().filter(|post| matches!(post.origin, Origin::Semel | Origin::Campaign)).count(),
        same_intent: first.intent_id == second.intent_id,
        resent,
        same_text: canonical(&first.text) == canonical(&second.text),
        gap: second.created_at.since(first.created_at),
    };
    let suspicion = Suspicion { first: first.id, second: second.id, ..suspicion };
    if let Some(pair) = tx.insert_pair(&suspicion, article, circumstances.likely_cause(), now).await? {
        note_pair(tx, &pair, Note::new(now, ENGINE, Event::PairFound)).await?;
    }
    Ok(())
}

/// Writes the entry in the story of each intent concerned, or else of the account.
pub(super) async fn note_pair(tx: &mut Tx, pair: &Pair, note: Note<'_>) -> Result<()> {
    let (copy, kept) = pair.chosen().unwrap_or((&pair.posts[1], &pair.posts[0]));
    let note = note.detail(|detail| {
        (detail.remote_id, detail.counts) = (Some(copy.remote_id.clone()), copy.counts);
        (detail.kept_remote_id, detail.kept_counts) = (Some(kept.remote_id.clone()), kept.counts);
        (detail.pair_cause, detail.detected_at) = (Some(pair.cause), Some(pair.detected_at));
    });
    let mut intents: Vec<IntentId> = pair.posts.iter().filter_map(|post| post.intent_id).collect();
    intents.dedup();
    if intents.is_empty() {
        tx.note(Subject::posts(pair.organisation_id, pair.account_id, pair.article_id), note.clone()).await?;
    }
    for id in intents {
        if let Some(intent) = tx.intent(id).await? {
            tx.note(intent.subject(), note.clone()).await?;
        }
    }
    tx.touch(pair.organisation_id, Topic::Pairs);
    Ok(())
}

/// Makes `post`, which is already this locked intent's, the one it names.
pub(super) async fn repoint(tx: &mut Tx, intent: &Intent, post: &Post, actor: &str, now: Timestamp) -> Result<()> {
    let note = Note::new(now, actor, Event::Repointed).detail(|detail| detail.remote_id = Some(post.remote_id.clone()));
    tx.change_intent(intent, note, |intent| (intent.post, intent.attested_by) = (Some(PostRef::from(post)), None))
        .await?;
    Ok(())
}

/// The intent that names this post, locked.
pub(super) async fn lock_owner(tx: &mut Tx, post: &Post) -> Result<Option<Intent>> {
    let Some(id) = post.intent_id else { return Ok(None) };
    let names_it = |intent: &Intent| intent.post.as_ref().is_some_and(|own| own.remote_id == post.remote_id);
    Ok(Some(tx.lock_intent(id).await?).filter(|intent| intent.state == State::Published && names_it(intent)))
}

/// Records that a direct read found the post gone, whoever deleted it, and settles all that hung on it.
pub(crate) async fn forget_post(tx: &mut Tx, account: &Account, post: &Post, now: Timestamp) -> Result<()> {
    if !tx.mark_gone_if_live(post.id, now).await? {
        return Ok(());
    }
    tx.touch(account.organisation_id, Topic::Intents);
    for mut pair in tx.pairs_with(&[post.id]).await? {
        let was_victim = pair.chosen().is_some_and(|(victim, _)| victim.id == post.id);
        let (state, event) = match pair.state {
            PairState::Open => (PairState::Moot, None),
            PairState::Deleting if was_victim => (PairState::Deleted, Some(Event::PairDeleted)),
            PairState::Deleting => (PairState::CalledOff, Some(Event::PairCalledOff)),
            PairState::KeptBoth | PairState::Deleted | PairState::CalledOff | PairState::Moot => continue,
        };
        (pair.state, pair.problem, pair.next_try_at) = (state, None, None);
        tx.save_pair(&pair).await?;
        if let Some(event) = event {
            note_pair(tx, &pair, Note::new(now, ENGINE, event)).await?;
        }
        // The copies that are left may pair with each other.
        tx.scan_by(account.id, now + SCAN_SOON).await?;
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
