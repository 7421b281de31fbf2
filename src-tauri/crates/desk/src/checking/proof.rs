//! What follows when a post is shown to be an intent's: by a receipt, by a look or by a person.

use semel_domain::{Event, State};
use semel_store::{Intent, Look, Note, Post, PostRef, Tx};

use crate::Result;

/// Publishes the locked intent with this post, from any state. If it already has another, the two make a pair.
/// Answers `None`, and changes nothing, if the post belongs to another intent.
pub(crate) async fn credit(tx: &mut Tx, intent: Intent, post: &Post, note: Note<'_>) -> Result<Option<Intent>> {
    if !tx.claim_post_if_free(post.id, intent.id).await? {
        return Ok(None);
    }
    let note = note.detail(|detail| detail.remote_id = Some(post.remote_id.clone()));
    match &intent.post {
        Some(own) if own.remote_id == post.remote_id => tx.note(intent.subject(), note).await?,
        Some(own) if intent.state == State::Published => {
            if tx.pair_posts(intent.account_id, &own.remote_id, post.id, note.at).await? {
                tx.note(intent.subject(), Note { event: Event::PairFound, ..note }).await?;
            }
        }
        _ => {
            let look = note.detail.look.map(|result| Look { result, at: note.at });
            let publish = |intent: &mut Intent| {
                (intent.state, intent.problem, intent.look) = (State::Published, None, look);
                intent.post = Some(PostRef { remote_id: post.remote_id.clone(), url: post.url.clone() });
            };
            return Ok(Some(tx.change_intent(&intent, note, publish).await?));
        }
    }
    Ok(Some(intent))
}
