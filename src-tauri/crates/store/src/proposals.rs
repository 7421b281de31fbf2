//! Texts that an agent suggests. The same text for the same article and account is one proposal, for ever.

use semel_domain::text::{canonical, digest};
use semel_domain::{AccountId, ArticleId, Kind, OrganisationId, ProposalId, ProposalState, Timestamp};
use serde::Serialize;
use sqlx::AssertSqlSafe;
use utoipa::ToSchema;

use crate::page::clauses;
use crate::{Db, Intent, Page, Paging, Result, Tx};

#[derive(Debug, Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Proposal {
    pub id: ProposalId,
    #[serde(skip)]
    pub organisation_id: OrganisationId,
    pub article_id: ArticleId,
    pub account_id: AccountId,
    /// Of the draft that it would reword or create.
    pub campaign: i64,
    pub text: String,
    #[schema(required)]
    pub reason: Option<String>,
    pub actor: String,
    pub at: Timestamp,
    pub state: ProposalState,
    #[schema(required)]
    pub decided_by: Option<String>,
}

#[derive(Debug, Default)]
pub struct ProposalFilter {
    pub state: Option<ProposalState>,
    pub article_id: Option<ArticleId>,
}

impl Db {
    pub async fn proposal(&mut self, organisation: OrganisationId, id: ProposalId) -> Result<Option<Proposal>> {
        self.sql("SELECT * FROM proposals WHERE id = $1 AND organisation_id = $2")
            .bind(id)
            .bind(organisation)
            .optional()
            .await
    }

    pub async fn proposal_saying(
        &mut self,
        article: ArticleId,
        account: AccountId,
        text: &str,
    ) -> Result<Option<Proposal>> {
        let sql = "SELECT * FROM proposals WHERE article_id = $1 AND account_id = $2 AND digest = $3";
        self.sql(sql).bind(article).bind(account).bind(digest(&canonical(text))).optional().await
    }

    /// Newest first.
    pub async fn proposals(
        &mut self,
        organisation: OrganisationId,
        filter: &ProposalFilter,
        paging: Paging,
    ) -> Result<Page<Proposal>> {
        let filters =
            clauses(&[(filter.state.is_some(), "state = $4"), (filter.article_id.is_some(), "article_id = $5")]);
        // An article has few proposals, so its index must lead.
        let own = if filter.article_id.is_some() { "organisation_id + 0 = $1" } else { "organisation_id = $1" };
        let sql = format!("SELECT * FROM proposals WHERE {own} AND id < $2{filters} ORDER BY id DESC LIMIT $3");
        let query = self.sql(AssertSqlSafe(sql)).bind(organisation).bind(paging.before()).bind(paging.rows());
        Ok(paging
            .page(query.bind(filter.state).bind(filter.article_id).all().await?, |proposal: &Proposal| proposal.id.0))
    }

    /// The intent to share this article on this account, in this campaign.
    pub async fn share(&mut self, article: ArticleId, account: AccountId, campaign: i64) -> Result<Option<Intent>> {
        let intents = self.intents_of(&[article]).await?;
        Ok(intents
            .into_iter()
            .find(|intent| (intent.account_id, intent.kind, intent.campaign) == (account, Kind::Share, campaign)))
    }
}

impl Tx {
    /// Its `id` and `state` are the ledger's to give.
    pub async fn insert_proposal(&mut self, proposal: &Proposal) -> Result<Proposal> {
        let sql = "INSERT INTO proposals (organisation_id, article_id, account_id, campaign, digest, text, reason, actor, at, state)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 'open') RETURNING *";
        let query = self.sql(sql).bind(proposal.organisation_id).bind(proposal.article_id).bind(proposal.account_id);
        let query = query.bind(proposal.campaign).bind(digest(&canonical(&proposal.text))).bind(&proposal.text);
        query.bind(&proposal.reason).bind(&proposal.actor).bind(proposal.at).one().await
    }

    pub async fn decide_proposal(&mut self, id: ProposalId, state: ProposalState, actor: &str) -> Result<Proposal> {
        let sql = "UPDATE proposals SET state = $2, decided_by = $3 WHERE id = $1 RETURNING *";
        self.sql(sql).bind(id).bind(state).bind(actor).one().await
    }
}
