//! Publishing on every network, through the public API and on both engines. Each test ends on the simulator's ledger.

mod bucket;
mod case;
mod connecting;
mod creating;
mod credentials;
mod field;
mod hosting;
mod images;
mod kills;
mod refusals;
mod repeats;
mod resolving;
mod secrets;
mod staging;
mod steps;
mod subject;
mod texts;

use self::subject::Subject;

/// Lists the subjects, and gives each its own run of the scenarios that every connector must pass.
macro_rules! conform {
    ($($name:ident: $subject:expr,)+) => {
        const SUBJECTS: &[Subject] = &[$($name::SUBJECT),+];
        $(mod $name {
            use super::*;

            pub const SUBJECT: Subject = $subject;

            conform!(@each
                creating::every_fault_on_the_create_call_ends_as_designed,
                steps::every_fault_at_every_step_ends_in_one_post,
                resolving::people_can_settle_what_semel_cannot
            );
        })+
    };
    (@each $($module:ident::$scenario:ident),+) => {$(
        mod $scenario {
            async fn on(engine: semel_tests::Engine) {
                crate::$module::$scenario(&crate::case::world(engine).await, super::SUBJECT).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn sqlite() {
                on(semel_tests::Engine::Sqlite).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn postgres() {
                on(semel_tests::Engine::Postgres).await;
            }
        }
    )+};
}

conform! {
    bluesky: Subject { renews: true, replays: true, after_a_lost_upload: "published", ..Subject::on("bluesky") },
    facebook: Subject::meta("facebook"),
    instagram: Subject { links: false, ..Subject::meta("instagram") },
    instagram_login: Subject { variant: Some("instagram_login"), deletes: false, ..instagram::SUBJECT },
    linkedin: Subject { renews: true, ..Subject::on("linkedin") },
    linkedin_member: Subject { variant: Some("member"), lists: false, ..Subject::on("linkedin") },
    mastodon: Subject { after_a_lost_upload: "published", ..Subject::on("mastodon") },
    threads: Subject::meta("threads"),
    x: Subject { renews: true, ..Subject::on("x") },
}
