//! Group commit for the three transitions of every send: validate, claim and publish.
//!
//! One writer takes whatever arrived during its last commit, with no timer, and applies each kind of
//! transition to all its rows at once. An idle desk therefore adds no delay, and a busy one shares each fsync.

mod claim;
mod publish;
mod validate;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use semel_domain::AccountId;
use tokio::sync::{mpsc, oneshot, watch};

pub use self::claim::{Claim, Committed, Compose, Head, Request, Turn};
pub use self::publish::Publication;
pub use self::validate::Validation;
use crate::engine::Pools;
use crate::{Changes, Error, Intent, Result, Store};

/// Bounds a statement's size. Callers wait for their answers, which bounds the queue.
const MOST_JOBS: usize = 256;

/// A validation that has waited longer leaves the claim to its lane, or the attempt could be too old to leave.
const LONGEST_WAIT_TO_CLAIM: Duration = Duration::from_secs(1);

type Reply<T> = oneshot::Sender<Result<T>>;

/// The claims of idle lanes, each kept for the next batch that validates for its account.
type Standby = Arc<Mutex<HashMap<AccountId, (Claim, Reply<Turn>)>>>;

enum Job {
    Validate(Validation, Reply<Option<Intent>>),
    Publish(Publication, Reply<bool>),
    Claim(Claim, Reply<Turn>),
}

/// The jobs of one kind in a batch.
struct Jobs<J, T> {
    jobs: Vec<J>,
    replies: Vec<Reply<T>>,
}

impl<J, T> Default for Jobs<J, T> {
    fn default() -> Self {
        Self { jobs: Vec::new(), replies: Vec::new() }
    }
}

impl<J, T> Jobs<J, T> {
    fn push(&mut self, job: J, reply: Reply<T>) {
        self.jobs.push(job);
        self.replies.push(reply);
    }

    fn answer(self, answers: impl IntoIterator<Item = Result<T>>) {
        for (reply, answer) in self.replies.into_iter().zip(answers) {
            // A caller that went away changes nothing: its transition stands.
            drop(reply.send(answer));
        }
    }

    fn into_jobs(self, wrap: fn(J, Reply<T>) -> Job) -> impl Iterator<Item = Job> {
        self.jobs.into_iter().zip(self.replies).map(move |(job, reply)| wrap(job, reply))
    }
}

#[derive(Default)]
struct Batch {
    validations: Jobs<Validation, Option<Intent>>,
    publications: Jobs<Publication, bool>,
    claims: Jobs<Claim, Turn>,
}

impl Jobs<Claim, Turn> {
    /// Adds the claims that stood by for these intents, so that a validation and its attempt share one sync.
    fn call_up(&mut self, standby: &Standby, validations: &[Validation], validated: &[Option<Intent>]) {
        let mut standby = standby.lock();
        for (&Validation { now, asked_at, .. }, intent) in validations.iter().zip(validated) {
            if let Some(intent) = intent
                && asked_at.elapsed() < LONGEST_WAIT_TO_CLAIM
                && let Some((claim, reply)) = standby.remove(&intent.account_id)
                && !reply.is_closed()
            {
                self.push(Claim { now, asked_at, ..claim }, reply);
            }
        }
    }
}

impl FromIterator<Job> for Batch {
    fn from_iter<I: IntoIterator<Item = Job>>(jobs: I) -> Self {
        let mut batch = Self::default();
        for job in jobs {
            match job {
                Job::Validate(job, reply) => batch.validations.push(job, reply),
                Job::Publish(job, reply) => batch.publications.push(job, reply),
                Job::Claim(job, reply) => batch.claims.push(job, reply),
            }
        }
        batch
    }
}

struct Committer {
    pools: Pools,
    changes: watch::Sender<Changes>,
}

impl Committer {
    /// Answers the batch once it is durable, and leaves it empty. After an error, it is still to be answered.
    async fn commit(&self, batch: &mut Batch, standby: &Standby) -> Result<()> {
        let mut tx = self.pools.begin(self.changes.clone()).await?;
        let mut notes = Vec::new();
        let validated = validate::apply(&mut tx, &batch.validations.jobs, &mut notes).await?;
        batch.claims.call_up(standby, &batch.validations.jobs, &validated);
        // Before the claims, so that a lane's result makes way for its next attempt in the same commit.
        let published = publish::apply(&mut tx, &batch.publications.jobs, &mut notes).await?;
        let turns = claim::apply(&mut tx, &batch.claims.jobs, &mut notes).await?;
        tx.note_all(notes).await?;
        tx.commit().await?;
        let batch = std::mem::take(batch);
        batch.claims.answer(turns.into_iter().map(Ok));
        batch.publications.answer(published.into_iter().map(Ok));
        batch.validations.answer(validated.into_iter().map(Ok));
        Ok(())
    }

    /// One bad job must not fail its neighbours. Every job is guarded, so trying it again is safe even if
    /// the failed commit went through.
    async fn commit_one_by_one(&self, Batch { validations, publications, claims }: Batch) {
        let jobs = publications.into_jobs(Job::Publish).chain(validations.into_jobs(Job::Validate));
        for job in jobs.chain(claims.into_jobs(Job::Claim)) {
            let mut alone = Batch::from_iter([job]);
            if let Err(error) = self.commit(&mut alone, &Standby::default()).await {
                let mut error = std::iter::once(error);
                alone.validations.answer(error.by_ref().map(Err));
                alone.publications.answer(error.by_ref().map(Err));
                alone.claims.answer(error.map(Err));
            }
        }
    }
}

pub(crate) struct Writer {
    jobs: mpsc::UnboundedSender<Job>,
    standby: Standby,
}

impl Writer {
    pub fn start(pools: Pools, changes: watch::Sender<Changes>) -> Self {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let standby = Standby::default();
        let (committer, waiting) = (Committer { pools: pools.for_batches(), changes }, standby.clone());
        tokio::spawn(async move {
            let mut jobs = Vec::new();
            while receiver.recv_many(&mut jobs, MOST_JOBS).await > 0 {
                let mut batch = jobs.drain(..).collect();
                if let Err(error) = committer.commit(&mut batch, &waiting).await {
                    tracing::warn!(%error, "a batch failed; trying its members one by one");
                    committer.commit_one_by_one(batch).await;
                }
            }
        });
        Self { jobs: sender, standby }
    }

    /// Queues the job now, not when the future is first polled, so that jobs keep the order of the calls.
    fn submit<J, T>(&self, wrap: fn(J, Reply<T>) -> Job, job: J) -> impl Future<Output = Result<T>> + use<J, T> {
        let (reply, answer) = oneshot::channel();
        drop(self.jobs.send(wrap(job, reply)));
        async { answer.await.unwrap_or(Err(Error::Stopped)) }
    }
}

impl Store {
    /// Queues an intent if it is a sendable draft at the revision named. Answers it as queued, or `None`.
    pub fn validate(&self, validation: Validation) -> impl Future<Output = Result<Option<Intent>>> + use<> {
        self.writer.submit(Job::Validate, validation)
    }

    /// Commits an attempt for the head of a lane, or says what stands in the way.
    pub fn claim(&self, claim: Claim) -> impl Future<Output = Result<Turn>> + use<> {
        self.writer.submit(Job::Claim, claim)
    }

    /// Makes the claim in the commit of the account's next validation, unless `called_off` comes first.
    /// A claim that a batch has taken up is always answered: its attempt may be committed.
    pub async fn stand_by(&self, claim: Claim, called_off: impl Future) -> Result<Option<Turn>> {
        let (account, (reply, mut answer)) = (claim.account, oneshot::channel());
        self.writer.standby.lock().insert(account, (claim, reply));
        let answered = tokio::select! {
            answered = &mut answer => answered,
            _ = called_off => {
                self.writer.standby.lock().remove(&account);
                answer.await
            }
        };
        answered.ok().transpose()
    }

    /// Publishes an intent that is still sending this attempt. Answers whether it was.
    pub fn publish_if_sending(&self, publication: Publication) -> impl Future<Output = Result<bool>> + use<> {
        self.writer.submit(Job::Publish, publication)
    }
}
