//! A seeded simulation: the real engine and store, on all seven networks, under every command and every fault.
//! The networks' own ledgers are the judge. `docs/guarantees.md` says what it checks, and how far a seed replays.

mod books;
mod direct;
mod ending;
mod found;
mod judge;
mod node;
mod orders;
mod people;
mod plan;
mod restoring;
mod run;
mod totals;
mod trouble;
mod world;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use semel_tests::Engine;

use self::totals::Totals;

/// A run spends part of its time waiting, so a soak keeps more of them going than it has cores.
const RUNS_PER_CORE: usize = 2;

/// Only turns a hang into a failure that names its seed.
const LONGEST_RUN: Duration = Duration::from_mins(10);

fn setting(name: &str) -> Option<u64> {
    Some(std::env::var(name).ok()?.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

/// The seed chooses the database too: one in eight takes PostgreSQL, where a run costs several times as much.
fn play(seed: u64) -> Result<Totals, String> {
    let engine = if seed % 8 == 3 { Engine::Postgres } else { Engine::Sqlite };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (played, outcome) = mpsc::channel();
    let run = move || played.send(runtime.block_on(run::play(seed, engine)));
    std::thread::Builder::new().name(format!("seed {seed}")).spawn(run).unwrap();
    let outcome =
        outcome.recv_timeout(LONGEST_RUN).unwrap_or_else(|_| Err("The run panicked, or did not end.\n".into()));
    outcome.map_err(|story| format!("{story}To replay it: SEMEL_SOAK_SEED={seed} SEMEL_SOAK_SENDS=1 make soak"))
}

fn holds(seed: u64) {
    let totals = play(seed).unwrap_or_else(|story| panic!("{story}"));
    let least = [("sends", 100), ("faults", 20), ("deletions", 5), ("crashes", 3), ("freezes", 2), ("restores", 1)];
    assert!(least.iter().all(|(name, count)| totals.count(name) >= *count), "too little happened:\n{totals}");
}

#[test]
fn the_promises_hold_on_sqlite() {
    holds(10);
}

#[test]
fn the_promises_hold_on_postgres() {
    holds(11);
}

/// Plays the seeds from `SEMEL_SOAK_SEED` on, until they have made `SEMEL_SOAK_SENDS` sends. With 1, it replays one.
#[test]
#[ignore = "takes minutes: `make soak` runs it"]
fn soak() {
    let (first, wanted) = (setting("SEMEL_SOAK_SEED").unwrap_or(0), setting("SEMEL_SOAK_SENDS").unwrap_or(100_000));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (next, totals) = (AtomicU64::new(first), Mutex::new(Totals::default()));
    let play_on = || {
        while totals.lock().unwrap().count("sends") < wanted {
            let seed = next.fetch_add(1, Ordering::SeqCst);
            let played = play(seed);
            let mut totals = totals.lock().unwrap();
            match played {
                Ok(own) => totals.absorb(own),
                Err(story) => {
                    eprintln!("{story}");
                    totals.add("failed seeds", 1);
                    return;
                }
            }
            eprintln!("seed {seed}: {} sends so far", totals.count("sends"));
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..if wanted == 1 { 1 } else { cores.min(4) * RUNS_PER_CORE } {
            scope.spawn(play_on);
        }
    });
    let totals = totals.into_inner().unwrap();
    println!("seeds {first} to {}\n{totals}", next.into_inner() - 1);
    assert_eq!(totals.count("failed seeds"), 0);
}
