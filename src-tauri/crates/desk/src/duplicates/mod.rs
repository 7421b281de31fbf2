//! Suspected duplicates: finding them, an editor's decision, and the deletion that follows. Every change to
//! a pair is made under its account's lane lock, so decisions on overlapping pairs see each other.

mod deciding;
mod deleting;
pub(crate) mod fates;
pub(crate) mod record;
mod scanning;

use semel_domain::{AccountId, PairId, PairState};
use semel_store::{IncidentFilter, Incidents, Page, Paging, Pair, Post};
use serde::Serialize;
use utoipa::ToSchema;

pub use self::deciding::Choice;
pub use self::scanning::Scan;
pub(crate) use self::scanning::{SCAN_SOON, articles_of};
use crate::{Caller, Desk, Error, Result};

/// How many posts are shown on each side of a pair's.
const NEIGHBOURS: i64 = 2;

/// A pair, with the posts around its two.
#[derive(Serialize, ToSchema)]
pub struct PairDetail {
    #[serde(flatten)]
    pub pair: Pair,
    /// Oldest first.
    pub neighbours: Vec<Post>,
}

impl Desk {
    pub async fn pairs(
        &self,
        caller: &Caller,
        state: PairState,
        account: Option<AccountId>,
        paging: Paging,
    ) -> Result<Page<Pair>> {
        Ok(self.store.read().await?.pairs(caller.organisation(), state, account, paging).await?)
    }

    async fn pair(&self, caller: &Caller, id: PairId) -> Result<Pair> {
        let pair = self.store.read().await?.pair(id).await?;
        pair.filter(|pair| pair.organisation_id == caller.organisation()).ok_or(Error::NotFound("pair"))
    }

    pub async fn pair_detail(&self, caller: &Caller, id: PairId) -> Result<PairDetail> {
        let pair = self.pair(caller, id).await?;
        let (mut db, mut neighbours) = (self.store.read().await?, Vec::new());
        for post in &pair.posts {
            neighbours.extend(db.posts_before(post.account_id, post.created_at, NEIGHBOURS).await?);
            neighbours.extend(db.posts_from(post.account_id, post.created_at, NEIGHBOURS + 1).await?);
        }
        neighbours.retain(|neighbour| pair.posts.iter().all(|post| post.id != neighbour.id));
        neighbours.sort_by_key(|post| (post.created_at, post.id));
        neighbours.dedup_by_key(|post| post.id);
        Ok(PairDetail { pair, neighbours })
    }

    pub async fn incidents(&self, caller: &Caller, filter: &IncidentFilter) -> Result<Page<Incidents>> {
        Ok(self.store.read().await?.incidents(caller.organisation(), filter).await?.into())
    }
}
