//! Connecting accounts, and a person's hold over their lanes.

use secrecy::SecretString;
use semel_domain::schedule::READ_LASTS;
use semel_domain::{AccountId, Cause, Event, Network, Permission, State, Timestamp};
use semel_networks::{ConnectError, ConnectRequest, connector};
use semel_store::{Account, AccountProfile, Note, Page, Paging, Subject};
use serde::Serialize;
use utoipa::ToSchema;

use crate::duplicates::SCAN_SOON;
use crate::error::{required_line, web_address};
use crate::sending::Errand;
use crate::{Caller, Desk, Error, Result, drafting};

pub struct NewAccount {
    pub network: Network,
    pub server: Option<String>,
    pub web_app: Option<String>,
    /// A JSON object whose fields depend on the network.
    pub credentials: SecretString,
}

/// A text against an account's limit.
#[derive(Serialize, ToSchema)]
pub struct Measure {
    pub length: i64,
    pub limit: i64,
    pub valid: bool,
}

impl Desk {
    pub async fn accounts(&self, caller: &Caller, paging: Paging) -> Result<Page<Account>> {
        Ok(self.store.read().await?.accounts(caller.organisation(), paging).await?)
    }

    pub async fn account(&self, caller: &Caller, id: AccountId) -> Result<Account> {
        let account = self.store.read().await?.account(id).await?;
        account.filter(|account| account.organisation_id == caller.organisation()).ok_or(Error::NotFound("account"))
    }

    /// Connecting an account again replaces its credentials, and releases the intents that waited for that.
    pub async fn connect_account(&self, caller: &Caller, new: NewAccount) -> Result<Account> {
        caller.require(Permission::Administer)?;
        let address = |field, text: Option<String>| text.map(|text| web_address(field, &text)).transpose();
        let (server, web_app) = (address("server", new.server)?, address("web_app", new.web_app)?);
        let connector = connector(new.network);
        let request = ConnectRequest { server, web_app, credentials: new.credentials };
        let connection = connector.connect(&self.http, &request).await.map_err(|error| match error {
            ConnectError::Invalid(message) => Error::Invalid(message),
            ConnectError::Failed(failure) => Error::Network(failure),
        })?;
        let found = connection.profile;
        let profile = AccountProfile {
            network: new.network,
            realm: found.realm,
            remote_id: found.remote_id,
            server: found.server.as_str().trim_end_matches('/').into(),
            handle: found.handle,
            name: found.name,
            url: found.url,
            text_limit: found.text_limit.into(),
            supplies_card: connector.card_rules().is_some(),
            settings: serde_json::to_string(&found.settings).map_err(semel_store::Error::from)?,
        };
        let sealed = self.vault.seal(&connection.credentials)?;

        let note = |event| Note::new(self.now(), caller.name(), event);
        let mut tx = self.store.begin().await?;
        let id = tx.connect_account(caller.organisation(), &profile, &sealed, self.now() + SCAN_SOON).await?;
        let account = tx.account(id).await?.ok_or(Error::NotFound("account"))?;
        tx.note(Subject::account(account.organisation_id, id), note(Event::AccountConnected)).await?;
        for intent in tx.lock_intents_in(&account, State::NeedsAction).await? {
            if intent
                .problem
                .as_ref()
                .is_some_and(|problem| matches!(problem.cause, Cause::Reconnect | Cause::Permission))
            {
                // It keeps its due time: if the wait made it stale, an editor sees it again first.
                let release = |intent: &mut semel_store::Intent| {
                    (intent.state, intent.problem, intent.failures) = (State::Queued, None, 0);
                };
                tx.change_intent(&intent, note(Event::Retried), release).await?;
            }
        }
        tx.commit().await?;
        Ok(account)
    }

    /// Lets a lane whose account cannot be read post for a minute, or until an outcome is unknown.
    pub async fn waive_read(&self, caller: &Caller, id: AccountId, reason: &str) -> Result<Account> {
        caller.require(Permission::Supervise)?;
        let reason = required_reason(reason)?;
        let account = self.account(caller, id).await?;
        if account.problem.as_ref().is_none_or(|problem| problem.cause != Cause::Unreadable) {
            return Err(Error::Invalid("this account's lane is not waiting on failed reads".into()));
        }
        let mut tx = self.store.begin().await?;
        let mut lane = tx.lock_lane(id).await?;
        (lane.waived_until, lane.read_after) = (self.now() + READ_LASTS, Timestamp(0));
        tx.save_lane(&account, &lane).await?;
        let note =
            Note::new(self.now(), caller.name(), Event::ReadWaived).detail(|detail| detail.reason = Some(reason));
        tx.note(Subject::account(account.organisation_id, id), note).await?;
        tx.commit().await?;
        self.wake(id, Errand::Send);
        Ok(account)
    }

    pub async fn measure(&self, caller: &Caller, id: AccountId, text: &str) -> Result<Measure> {
        let account = self.account(caller, id).await?;
        let (length, limit) = (drafting::length(&account, drafting::checked(text)?), account.profile.text_limit);
        Ok(Measure { length, limit, valid: (1..=limit).contains(&length) })
    }
}

pub(crate) fn required_reason(reason: &str) -> Result<String> {
    required_line("reason", reason, 500).map(String::from)
}
