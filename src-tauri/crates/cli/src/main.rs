//! The `semel` command.

mod demo;
mod drill;
mod inspect;
mod logging;
mod people;
mod serve;
mod upkeep;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Parser};
use semel_desk::Config;

/// A newsroom's review desk for social posts. Each post goes out once.
#[derive(Parser)]
#[command(name = "semel", version)]
enum Command {
    /// Run the API, the interface and the workers.
    Serve(Box<serve::Serve>),
    #[command(flatten)]
    People(people::People),
    /// Show what Semel sees in a feed, a page, an address or a text.
    #[command(subcommand)]
    Inspect(inspect::Inspect),
    /// Stage a failure in a scratch ledger, and check that the rehearsal networks hold one post.
    Drill(drill::Drills),
    /// Fill an empty ledger with a rehearsal newsroom and its past.
    Demo(demo::Demo),
    #[command(flatten)]
    Upkeep(upkeep::Upkeep),
}

#[derive(Args)]
struct Ledger {
    /// The folder for the SQLite file, the secret key and the images [default: the platform's data folder]
    #[arg(long, env = "SEMEL_DATA_DIR")]
    data_dir: Option<PathBuf>,
    /// A postgres:// URL, used in place of SQLite.
    #[arg(long, env = "SEMEL_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
    /// Use the rehearsal newsroom. Its data lives apart, always on SQLite.
    #[arg(long)]
    rehearsal: bool,
}

impl Ledger {
    fn config(&self) -> Result<Config> {
        let folder = self.data_dir.clone().or_else(semel_desk::default_data_dir);
        let folder = folder.context("this system has no data folder: set SEMEL_DATA_DIR")?;
        Ok(match self.rehearsal {
            true => Config::new(folder.join("rehearsal")),
            false => {
                Config { database_url: self.database_url.clone().filter(|url| !url.is_empty()), ..Config::new(folder) }
            }
        })
    }
}

impl Command {
    async fn run(self) -> Result<()> {
        match self {
            Self::Serve(serve) => serve.run().await,
            Self::People(people) => people.run().await,
            Self::Inspect(inspect) => inspect.run().await,
            Self::Drill(drills) => drills.run().await,
            Self::Demo(demo) => demo.run().await,
            Self::Upkeep(upkeep) => upkeep.run().await,
        }
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    logging::start();
    match Command::parse().run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Many errors already quote their cause.
            let add =
                |said: String, cause: String| if said.contains(&cause) { said } else { format!("{said}: {cause}") };
            eprintln!("{}", error.chain().map(ToString::to_string).fold("semel".to_owned(), add));
            ExitCode::FAILURE
        }
    }
}
