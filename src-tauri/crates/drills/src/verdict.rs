//! Whether a drill held: the networks' own ledgers against Semel's.

use anyhow::Result;
use semel_desk::Intent;
use semel_domain::{Drill, State};
use semel_rehearsal::Post;
use semel_server::{DrillPost, DrillReport};

use crate::scripts::key_event;
use crate::stage::{ACCOUNT, Stage};

/// `mishap` is what cut the script short, if anything did.
pub async fn judge(drill: Drill, stage: Stage, mishap: Option<anyhow::Error>) -> Result<DrillReport> {
    let (mut accounts, mut trail) = (Vec::new(), Vec::new());
    for &(network, _) in &stage.accounts {
        let intents = stage.intents(network).await?;
        for intent in &intents {
            trail.extend(stage.trail(intent).await?);
        }
        accounts.push((network, intents));
    }
    trail.sort_by_key(|entry| entry.id);
    // Before the networks are read, so that a second send still on its way is counted.
    stage.desk.stop().await;

    let (mut failures, mut posts) = (Vec::from_iter(mishap.map(|error| format!("{error:#}"))), Vec::new());
    for (network, intents) in accounts {
        let (held, creates) = (stage.network(network).posts(ACCOUNT), stage.network(network).calls().creates);
        failures.extend(discrepancy(&held, creates, &intents).map(|failure| format!("{network}: {failure}")));
        let shown = |Post { account, id, text, .. }| DrillPost { network, account, remote_id: id, text };
        posts.extend(held.into_iter().map(shown));
    }
    let key = key_event(drill);
    let key_entry_id = trail.iter().find(|entry| entry.event == key).map(|entry| entry.id);
    if key_entry_id.is_none() {
        failures.push(format!("the trail has no `{key}` entry"));
    }
    Ok(DrillReport { drill, held: failures.is_empty(), failures, posts, trail, key_entry_id })
}

/// The gravest way in which an account departs from one intent, one create call and one post that the intent names.
fn discrepancy(posts: &[Post], creates: usize, intents: &[Intent]) -> Option<String> {
    let [post] = posts else { return Some(format!("the account holds {} posts", posts.len())) };
    let [intent] = intents else { return Some(format!("the account has {} intents", intents.len())) };
    let stored = intent.post.as_ref().map_or("none", |post| &post.remote_id);
    if intent.state != State::Published {
        Some(format!("the post exists, and its intent is {}", intent.state))
    } else if stored != post.id {
        Some(format!("the post is {}, and Semel stored {stored}", post.id))
    } else {
        (creates != 1).then(|| format!("the network received {creates} create calls"))
    }
}
