//! Signing in through npm's `oidc-provider`, on loopback.

use std::process::Stdio;

use reqwest::{Method, Response};
use semel_desk::OpenId;
use semel_domain::Role;
use semel_tests::{Engine, World};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};
use url::Url;

use crate::browser::{Browser, PASSWORD, invite, member, outsider, text};

/// With characters that must be escaped on their way.
const SECRET: &str = "s3cret: +&%";

/// A server, and its provider, which ends when it is dropped.
async fn start(engine: Engine) -> (World, Child) {
    let mut command = Command::new("node");
    command.args([concat!(env!("CARGO_MANIFEST_DIR"), "/openid/provider.mts"), SECRET]);
    let mut provider = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let mut lines = BufReader::new(provider.stdout.as_mut().unwrap()).lines();
    let issuer = lines.next_line().await.unwrap().expect("run `make build` first").parse().unwrap();
    let openid = OpenId { issuer, client_id: "semel".into(), client_secret: Some(SECRET.into()), name: "Staff".into() };
    let world = World::configured(engine, |config| config.admission.openid = Some(openid)).await;
    world.node.desk.publish_at(&world.origin).await.unwrap();
    let redirect = format!("{}/auth/openid/callback\n", world.origin);
    provider.stdin.as_mut().unwrap().write_all(redirect.as_bytes()).await.unwrap();
    while lines.next_line().await.unwrap().unwrap() != "ready" {}
    (world, provider)
}

fn location(response: &Response) -> Url {
    response.url().join(response.headers()["location"].to_str().unwrap()).unwrap()
}

/// Logs in and consents at the provider, and answers the address to which it sends the browser back.
async fn trip(browser: &Browser, query: &str, login: &str) -> Url {
    browser.cookies.lock().unwrap().clear();
    let mut next = location(&browser.send(browser.request(Method::GET, &format!("/auth/openid/start?{query}"))).await);
    let mut prompts = ["login", "consent"].into_iter();
    while next.path() != "/auth/openid/callback" {
        assert!(next.host_str() == Some("127.0.0.1") && next.path() != "/", "{next}");
        let request = match next.path().starts_with("/interaction/") {
            true => browser.client.post(next).form(&[("prompt", prompts.next().unwrap()), ("login", login)]),
            false => browser.client.get(next),
        };
        next = location(&browser.send(request).await);
    }
    next
}

/// Where Semel sends the browser from there.
async fn land(browser: &Browser, back: &Url) -> String {
    browser.send(browser.client.get(back.clone())).await.headers()["location"].to_str().unwrap().into()
}

async fn enter(browser: &Browser, query: &str, login: &str) -> String {
    land(browser, &trip(browser, query, login).await).await
}

async fn invited_people_enter_and_nobody_else(engine: Engine) {
    let (world, _provider) = start(engine).await;
    let browser = Browser::new(&world);
    let who = async || {
        let session = browser.session().await.ok();
        ["name", "email", "role", "organisation"].map(|field| text(&session[field])).join(", ")
    };
    assert_eq!(browser.call(Method::GET, "/auth/options", Value::Null).await.ok(), json!({ "openid": "Staff" }));
    member(&world, "Ben", Role::Admin).await;
    // The provider gives him the e-mail of a person who exists, and that is not enough.
    assert_eq!(enter(&browser, "", "Ben").await, "/?sign_in_error=not_invited");
    assert_eq!(browser.session().await.status, 401);

    let joining = format!("invitation={}", invite(&world, None, Role::Editor).await);
    let linked = browser.request(Method::GET, &format!("/auth/openid/start?{joining}"));
    let linked = location(&browser.send(linked.header("sec-fetch-site", "cross-site")).await);
    assert_eq!((linked.path(), linked.fragment()), ("/join", joining.strip_prefix("invitation=")));
    assert_eq!(enter(&browser, &joining, "Ben").await, "/?sign_in_error=email_taken");
    assert_eq!(enter(&browser, &format!("{joining}&next=/approve%23ab"), "Ana").await, "/approve#ab");
    assert_eq!(who().await, "Ana, ana@example.org, editor, Newsroom");
    let used = format!("{}/auth/openid/start?{joining}", world.origin).parse().unwrap();
    assert_eq!(land(&browser, &used).await, "/?sign_in_error=invitation_invalid");
    assert_eq!(browser.sign_in("Ana", PASSWORD).await.status, 401);

    // Another organisation's link adds a person there, and takes nothing from the first.
    let elsewhere = invite(&outsider(&world).await, Some("a@example.com"), Role::Support).await;
    enter(&browser, &format!("invitation={elsewhere}"), "Ana").await;
    assert_eq!(enter(&browser, "next=//example.org", "Ana").await, "/");
    assert_eq!(who().await, "Ana, ana@example.org, editor, Newsroom");
    enter(&browser, "organisation_id=2", "Ana").await;
    assert_eq!(who().await, "Ana, a@example.com, support, Other");

    // A return is good in the browser that left, for that trip, once.
    let (back, victim) = (trip(&browser, "", "Ana").await, Browser::new(&world));
    assert_eq!(land(&victim, &back).await, "/?sign_in_error=openid_failed");
    let mut swapped = trip(&victim, "", "Ben").await;
    let state = swapped.query_pairs().find(|(name, _)| name == "state").unwrap().1.into_owned();
    assert_eq!(land(&victim, &back).await, "/?sign_in_error=openid_failed");
    let (back, code) =
        (trip(&browser, "", "Ana").await, back.query_pairs().find(|(name, _)| name == "code").unwrap().1);
    swapped.set_query(Some(&format!("state={state}&code={code}")));
    assert_eq!(land(&victim, &swapped).await, "/?sign_in_error=openid_failed");
    let kept = browser.cookies.lock().unwrap().clone();
    assert_eq!(land(&browser, &back).await, "/");
    *victim.cookies.lock().unwrap() = kept;
    assert_eq!(land(&victim, &back).await, "/?sign_in_error=openid_failed");
    assert_eq!(victim.session().await.status, 401);

    let ana = format!("/people/{}", text(&browser.session().await.ok()["person_id"]));
    world.call(Method::PATCH, &ana, json!({ "disabled": true })).await.ok();
    assert_eq!(enter(&browser, "organisation_id=1", "Ana").await, "/?sign_in_error=not_invited");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn invited_people_enter_and_nobody_else_on_sqlite() {
    invited_people_enter_and_nobody_else(Engine::Sqlite).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn invited_people_enter_and_nobody_else_on_postgres() {
    invited_people_enter_and_nobody_else(Engine::Postgres).await;
}
