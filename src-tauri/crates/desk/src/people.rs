//! Who is asking, and whether their role allows it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use semel_domain::text::digest;
use semel_domain::{ENGINE, OrganisationId, Permission, Role};
use semel_store::Bearer;

use crate::error::required_line;
use crate::{Desk, Error, Result};

/// The organisation that a new ledger starts with.
const FIRST_ORGANISATION: OrganisationId = OrganisationId(1);
/// Spares a burst of requests one query each, and is short enough for a removed token to stop working at once.
const REMEMBERED_FOR: Duration = Duration::from_secs(2);

/// Someone whose token was checked. Only [`Desk::authenticate`] makes one.
#[derive(Debug, Clone)]
pub struct Caller(Bearer);

impl Caller {
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn role(&self) -> Role {
        self.0.role
    }

    pub fn organisation(&self) -> OrganisationId {
        self.0.organisation_id
    }

    pub(crate) fn may(&self, permission: Permission) -> bool {
        self.role().permissions().contains(&permission)
    }

    pub fn require(&self, permission: Permission) -> Result<()> {
        if self.may(permission) { Ok(()) } else { Err(Error::Forbidden(self.role(), permission)) }
    }
}

/// Tokens by digest, each with the moment it must be looked up again. A launch token has none.
#[derive(Default)]
pub(crate) struct Tokens(Mutex<HashMap<String, (Bearer, Option<Instant>)>>);

fn new_token() -> String {
    format!("semel_{}", hex::encode(rand::random::<[u8; 24]>()))
}

impl Desk {
    /// Stores a new API token and returns it; it cannot be shown again.
    pub async fn create_token(&self, name: &str, role: Role) -> Result<String> {
        let name = required_line("name", name, 100)?;
        if name.eq_ignore_ascii_case(ENGINE) {
            return Err(Error::Invalid(format!("the name `{ENGINE}` stands for the engine in the trail")));
        }
        let token = new_token();
        let bearer = Bearer { organisation_id: FIRST_ORGANISATION, name: name.into(), role };
        let mut tx = self.store.begin().await?;
        tx.insert_token(&digest(&token), &bearer, self.now()).await?;
        tx.commit().await?;
        Ok(token)
    }

    /// An admin's token that lasts as long as this process.
    pub fn launch_token(&self, name: &str) -> String {
        let token = new_token();
        let bearer = Bearer { organisation_id: FIRST_ORGANISATION, name: name.into(), role: Role::Admin };
        self.tokens.0.lock().insert(digest(&token), (bearer, None));
        token
    }

    pub async fn authenticate(&self, token: &str) -> Result<Caller> {
        let digest = digest(token);
        if let Some((bearer, until)) = self.tokens.0.lock().get(&digest)
            && until.is_none_or(|until| Instant::now() < until)
        {
            return Ok(Caller(bearer.clone()));
        }
        let bearer = self.store.read().await?.bearer(&digest).await?.ok_or(Error::Unauthenticated)?;
        self.tokens.0.lock().insert(digest, (bearer.clone(), Some(Instant::now() + REMEMBERED_FOR)));
        Ok(Caller(bearer))
    }
}
