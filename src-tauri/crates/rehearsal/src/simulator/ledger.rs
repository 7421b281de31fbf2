//! A network's own record of accounts, credentials, uploads and posts: the truth that tests compare Semel with.

use std::collections::{BTreeMap, HashMap};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Dialect;

/// A post as the network holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Post {
    /// Mastodon's status id, or Bluesky's `at://` URI.
    pub id: String,
    /// The account's name.
    pub account: String,
    pub text: String,
    /// The permalink.
    pub url: String,
    /// Mastodon's request fields, or Bluesky's record.
    pub record: Value,
}

/// The circumstances of a write.
pub(crate) struct Stamp {
    pub origin: String,
    pub at: DateTime<Utc>,
    pub hidden_until: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Reactions {
    pub replies: u32,
    pub shares: u32,
    pub likes: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub post: Post,
    pub created_at: DateTime<Utc>,
    #[serde(default)]
    pub reactions: Reactions,
    serial: u64,
    #[serde(skip)]
    hidden_until: Option<DateTime<Utc>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Upload {
    pub mime_type: String,
    pub size: usize,
    pub description: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Account {
    pub name: String,
    pub title: String,
    pub id: String,
    /// By status id or record key, both of which sort by time.
    pub posts: BTreeMap<String, Entry>,
    pub uploads: HashMap<String, Upload>,
}

impl Account {
    /// What a listing shows at `now`, newest first.
    pub fn listed(&self, now: DateTime<Utc>) -> impl Iterator<Item = (&String, &Entry)> {
        self.posts.iter().rev().filter(move |(_, entry)| entry.hidden_until.is_none_or(|until| until <= now))
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Grant {
    Password,
    Access,
    Refresh,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Token {
    pub account: String,
    pub grant: Grant,
    pub serial: u64,
    pub expires_at: Option<DateTime<Utc>>,
    /// The refresh token that this one was exchanged for.
    pub successor: Option<String>,
}

impl Token {
    pub fn is_expired(&self, now: DateTime<Utc>) -> bool {
        self.expires_at.is_some_and(|end| end <= now)
    }
}

/// The status that an idempotency key stands for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Replay {
    pub status_id: String,
    pub until: DateTime<Utc>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    serial: u64,
    pub accounts: BTreeMap<String, Account>,
    pub tokens: HashMap<String, Token>,
    /// `None` while idempotency keys are ignored.
    pub replays: Option<HashMap<String, Replay>>,
}

impl Ledger {
    /// A number greater than any given before.
    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn register(&mut self, dialect: &dyn Dialect, name: &str, title: &str) {
        let account = self.account(name);
        if account.id.is_empty() {
            (account.id, account.title) = (dialect.account_id(name), title.to_owned());
        }
    }

    pub fn account(&mut self, name: &str) -> &mut Account {
        self.accounts.entry(name.to_owned()).or_insert_with(|| Account { name: name.to_owned(), ..Account::default() })
    }

    pub fn issue(&mut self, secret: String, name: &str, grant: Grant, expires_at: Option<DateTime<Utc>>) -> String {
        let token = Token { account: name.to_owned(), grant, serial: self.next_serial(), expires_at, successor: None };
        self.tokens.insert(secret.clone(), token);
        secret
    }

    /// Ends the access tokens of one account, or of all.
    pub fn expire_access(&mut self, name: Option<&str>, now: DateTime<Utc>) {
        for token in self.tokens.values_mut() {
            if token.grant == Grant::Access && name.is_none_or(|name| token.account == name) {
                token.expires_at = Some(now);
            }
        }
    }

    pub fn insert_post(&mut self, key: &str, post: Post, stamp: &Stamp) {
        let (serial, reactions) = (self.next_serial(), Reactions::default());
        let entry = Entry { serial, reactions, created_at: stamp.at, hidden_until: stamp.hidden_until, post };
        self.account(&entry.post.account).posts.insert(key.to_owned(), entry);
    }

    pub fn remove_post(&mut self, id: &str) {
        for account in self.accounts.values_mut() {
            account.posts.retain(|_, entry| entry.post.id != id);
        }
    }

    pub fn amend(&mut self, id: &str, change: impl FnOnce(&mut Entry)) {
        if let Some(entry) = self.entries().find(|entry| entry.post.id == id) {
            change(entry);
        }
    }

    pub fn reveal_posts(&mut self) {
        for entry in self.entries() {
            entry.hidden_until = None;
        }
    }

    fn entries(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.accounts.values_mut().flat_map(|account| account.posts.values_mut())
    }

    /// The posts of the chosen accounts, in the order they were made.
    pub fn posts(&self, chosen: impl Fn(&Account) -> bool) -> Vec<Post> {
        let accounts = self.accounts.values().filter(|account| chosen(account));
        let mut entries: Vec<_> = accounts.flat_map(|account| account.posts.values()).collect();
        entries.sort_by_key(|entry| entry.serial);
        entries.into_iter().map(|entry| entry.post.clone()).collect()
    }
}

/// 128 random bits, in hexadecimal.
pub(crate) fn secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}
