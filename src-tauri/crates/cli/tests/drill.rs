//! Drills as people run them: through the `semel` command, and through the API of `semel serve`.

use std::path::Path;
use std::process::Stdio;

use semel_domain::Drill;
use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

/// The command, with its data and its temporary files in `home`.
fn semel(home: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_semel"));
    command.args(arguments).env("SEMEL_DATA_DIR", home.join("data")).env_remove("SEMEL_DATABASE_URL");
    command.env("TMPDIR", home).env("TMP", home).kill_on_drop(true);
    command
}

/// The exit code, the output and the errors.
async fn outcome(command: &mut Command) -> (Option<i32>, String, String) {
    let output = command.output().await.unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[tokio::test]
async fn all_the_drills_hold_and_leave_nothing_behind() {
    let home = TempDir::new().unwrap();
    let mut command = semel(home.path(), &["drill", "--all", "--json"]);
    let (code, out, errors) = outcome(command.env("SEMEL_DATABASE_URL", "not a database")).await;
    assert_eq!(code, Some(0), "{out}{errors}");
    let reports: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(reports.len(), Drill::ALL.len());
    for (report, drill) in reports.iter().zip(Drill::ALL) {
        assert_eq!((&report["drill"], &report["held"]), (&drill.as_str().into(), &true.into()));
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_report_shows_the_post_and_marks_the_key_entry() {
    let home = TempDir::new().unwrap();
    let (code, out, errors) = outcome(&mut semel(home.path(), &["drill", "lost-response"])).await;
    assert_eq!(code, Some(0), "{out}{errors}");
    assert!(out.starts_with("lost-response: held\n"), "{out}");
    assert_eq!(out.matches("mastodon @desk").count(), 1, "{out}");
    let marked: Vec<_> = out.lines().filter(|line| line.starts_with("  >")).collect();
    assert!(matches!(marked[..], [line] if line.ends_with("already validated")), "{out}");
}

#[tokio::test]
async fn an_unknown_name_lists_the_drills() {
    let home = TempDir::new().unwrap();
    let (code, _, errors) = outcome(&mut semel(home.path(), &["drill", "fire"])).await;
    assert_eq!(code, Some(2));
    assert!(Drill::ALL.iter().all(|drill| errors.contains(drill.as_str())), "{errors}");
    for arguments in [&["drill"][..], &["drill", "changed-id", "--all"]] {
        assert_eq!(outcome(&mut semel(home.path(), arguments)).await.0, Some(2));
    }
}

#[tokio::test]
async fn a_drill_that_cannot_be_staged_fails_the_command() {
    let home = TempDir::new().unwrap();
    let (code, _, errors) = outcome(&mut semel(&home.path().join("missing"), &["drill", "double-click"])).await;
    assert_eq!(code, Some(1));
    assert!(errors.contains("could not be staged: no scratch folder"), "{errors}");
}

#[tokio::test]
async fn support_runs_a_drill_through_the_api_and_an_editor_may_not() {
    let home = TempDir::new().unwrap();
    let mut server = semel(home.path(), &["serve", "--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next_line().await.unwrap().unwrap();
    let api = format!("{}/api/v1", line.strip_prefix("listening on ").unwrap());
    let client = reqwest::Client::builder().tls_certs_only([]).no_proxy().build().unwrap();
    let call = async |role: &str, request: reqwest::RequestBuilder| {
        let (_, token, _) =
            outcome(&mut semel(home.path(), &["token", "create", "--name", role, "--role", role])).await;
        let response = request.bearer_auth(token.trim()).send().await.unwrap();
        (response.status().as_u16(), response.json::<Value>().await.unwrap())
    };
    let drill = || client.post(format!("{api}/drills/killed-worker"));

    let (status, report) = call("support", drill()).await;
    assert_eq!((status, &report["held"]), (200, &true.into()), "{report}");
    let (status, problem) = call("editor", drill()).await;
    assert_eq!((status, &problem["code"]), (403, &"forbidden".into()));
    let (_, accounts) = call("admin", client.get(format!("{api}/accounts"))).await;
    assert_eq!(accounts["items"], serde_json::json!([]), "the drill's account is not the server's");
    server.kill().await.unwrap();
}
