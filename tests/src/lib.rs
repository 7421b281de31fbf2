//! The stage for scenarios: a real engine behind its API, a throwaway ledger, and the rehearsal networks.

mod api;
mod ledger;
mod process;
mod world;

pub use self::api::{Api, Reply};
pub use self::ledger::{Engine, Ledger};
pub use self::process::Process;
pub use self::world::{Node, World};

/// Turns each `async fn name(world: World)` into a test per database engine.
#[macro_export]
macro_rules! on_both_engines {
    ($($scenario:ident),+ $(,)?) => {$(
        mod $scenario {
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn sqlite() {
                super::$scenario($crate::World::new($crate::Engine::Sqlite).await).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn postgres() {
                super::$scenario($crate::World::new($crate::Engine::Postgres).await).await;
            }
        }
    )+};
}

/// Asks until `probe` answers. The deadline only turns a hang into a failure.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Result<T, String>) -> T {
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    loop {
        match probe().await {
            Ok(found) => return found,
            Err(last) if std::time::Instant::now() > deadline => panic!("never saw {what}; last saw {last}"),
            Err(_) => tokio::time::sleep(std::time::Duration::from_millis(10)).await,
        }
    }
}
