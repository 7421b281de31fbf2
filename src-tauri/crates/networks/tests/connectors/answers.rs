//! How each answer to a create request is classified.

use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use semel_domain::Category::{self, Content, Media, Permission, RateLimit, Reconnect, Temporary};
use semel_domain::{Network, Outcome};
use semel_networks::connector;
use serde_json::json;
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpSocket};

use crate::mock::{Mock, NOW, TOKEN, session};

/// Creates once, and checks that exactly one request arrived.
async fn create(network: Network, mock: &Mock) -> Outcome {
    let before = mock.asked().len();
    let outcome = connector(network).create(&mock.session(network), "key", "{}").await;
    assert_eq!(mock.asked().len(), before + 1);
    outcome
}

/// `None` expects an unknown outcome. Either way the status and the network's words are kept.
async fn expect(network: Network, status: u16, error: &str, message: &str, expected: Option<Category>) {
    let mock = Mock::always(status, json!({ "error": error, "message": message })).await;
    let (category, words) = match create(network, &mock).await {
        Outcome::NotCreated(failure) => (Some(failure.category), failure.message),
        Outcome::Unknown(words) => (None, words),
        Outcome::Created(receipt) => panic!("{receipt:?}"),
    };
    assert_eq!(category, expected, "{words}");
    assert!([&status.to_string(), error, message].iter().all(|part| words.contains(part)), "{words}");
}

#[tokio::test]
async fn mastodon_is_believed_only_on_its_final_refusals() {
    for (status, error, expected) in [
        (401, "The access token is invalid", Some(Reconnect)),
        (422, "This method requires an authenticated user", Some(Reconnect)),
        (403, "This action is outside the authorized scopes", Some(Permission)),
        (400, "param is missing", Some(Content)),
        (422, "Validation failed: Text character limit of 500 exceeded", Some(Content)),
        (422, "La validation a échoué", Some(Content)),
        (422, "Cannot attach files that have not finished processing. Try again in a moment!", Some(Temporary)),
        (429, "Too many requests", Some(RateLimit)),
        (422, "Media 1 not found or already attached to another post", None),
        (422, "Duplicate record", None),
        (404, "Record not found", None),
    ] {
        expect(Network::Mastodon, status, error, "", expected).await;
    }
}

#[tokio::test]
async fn bluesky_is_believed_only_when_status_and_name_agree() {
    for (status, error, message, expected) in [
        (400, "ExpiredToken", "Token has expired", Some(Reconnect)),
        (400, "InvalidToken", "", Some(Reconnect)),
        (401, "AuthMissing", "", Some(Reconnect)),
        (401, "AccountTakedown", "", Some(Permission)),
        (401, "AccountDeactivated", "", Some(Permission)),
        (403, "ScopeMissingError", "", Some(Permission)),
        (400, "InvalidRequest", "grapheme too big at $.record.text", Some(Content)),
        (400, "InvalidRequest", "blob too big at $.record.embed.external.thumb", Some(Media)),
        (400, "InvalidMimeType", "", Some(Media)),
        (400, "InvalidSize", "", Some(Media)),
        (400, "BlobNotFound", "", Some(Temporary)),
        (429, "RateLimitExceeded", "", Some(RateLimit)),
        (400, "InvalidSwap", "Record was at bafy", None),
        (400, "SomethingNew", "", None),
        (403, "", "", None),
        (500, "InvalidRequest", "", None),
    ] {
        expect(Network::Bluesky, status, error, message, expected).await;
    }
}

#[tokio::test]
async fn a_server_error_or_an_unlisted_status_is_unknown() {
    for &network in Network::ALL {
        for status in [408, 409, 413, 500, 502, 503, 504] {
            expect(network, status, "Oops", "", None).await;
        }
    }
}

#[tokio::test]
async fn a_success_without_a_readable_id_is_unknown() {
    let foreign = r#"{"id":null,"uri":"at://did:plc:other/app.bsky.feed.post/3jzfcijpj2z2a"}"#;
    for body in ["", r#"{"id":"#, "<h1>Welcome</h1>", "{}", "[]", r#"{"id":"\u0000"}"#, r#"{"id":".."}"#, foreign] {
        let mock = Mock::always(200, body).await;
        for &network in Network::ALL {
            assert!(matches!(create(network, &mock).await, Outcome::Unknown(_)), "{network}: {body}");
        }
    }
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let mock = Mock::start(|_| Redirect::temporary("/elsewhere?code=private").into_response()).await;
    for &network in Network::ALL {
        let expected = format!("HTTP 307: redirects to {}elsewhere", mock.url);
        assert_eq!(create(network, &mock).await, Outcome::Unknown(expected));
    }
}

#[tokio::test]
async fn a_cut_is_unknown_but_a_refused_connection_created_nothing() {
    let cutting = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let [cut, refused] =
        [cutting.local_addr(), closed.local_addr()].map(|at| format!("http://{}", at.unwrap()).parse().unwrap());
    tokio::spawn(async move {
        while let Ok((mut socket, _)) = cutting.accept().await {
            socket.read_u8().await.unwrap();
        }
    });
    for &network in Network::ALL {
        let outcome = connector(network).create(&session(&cut, network), "key", "{}").await;
        assert!(matches!(outcome, Outcome::Unknown(_)), "{outcome:?}");
        let outcome = connector(network).create(&session(&refused, network), "key", "{}").await;
        assert!(matches!(&outcome, Outcome::NotCreated(failure) if failure.category == Temporary), "{outcome:?}");
    }
}

#[tokio::test]
async fn an_echoed_token_never_reaches_a_message() {
    let mock = Mock::always(502, format!("<p>Bearer {TOKEN}\0</p>{}", " filler".repeat(10_000))).await;
    for &network in Network::ALL {
        let Outcome::Unknown(words) = create(network, &mock).await else { panic!() };
        assert!(words.starts_with("HTTP 502: <p>Bearer [secret]</p>") && words.len() < 2000, "{words}");
    }
}

#[tokio::test]
async fn the_wait_follows_the_headers_by_the_servers_clock_and_is_capped() {
    for (status, name, value, seconds) in [
        (429, "retry-after", "7", Some(7)),
        (429, "retry-after", "Fri, 01 Jan 2027 00:01:00 GMT", Some(60)),
        (429, "x-ratelimit-reset", "2027-01-01T00:05:00.000000Z", Some(300)),
        (429, "ratelimit-reset", "1798761630", Some(30)),
        (429, "ratelimit-reset", "1700000000", Some(0)),
        (429, "retry-after", "18446744073709551615", Some(3 * 3600)),
        (429, "retry-after", "-1", None),
        (503, "retry-after", "9", Some(9)),
        (503, "x-ratelimit-reset", "2027-01-01T00:05:00Z", None),
    ] {
        let headers = [("date", "Fri, 01 Jan 2027 00:00:00 GMT"), (name, value)];
        let mock = Mock::start(move |_| (StatusCode::from_u16(status).unwrap(), headers).into_response()).await;
        for &network in Network::ALL {
            let failure = connector(network).list(&mock.session(network), NOW).await.unwrap_err();
            assert_eq!(failure.category, if status == 429 { RateLimit } else { Temporary });
            assert_eq!(failure.retry_after, seconds.map(Duration::from_secs), "{name}: {value}");
        }
    }
}

#[tokio::test]
async fn an_unreadable_listing_is_a_failure_and_not_an_empty_one() {
    for body in ["", "<html>", "{}", "null", "[1, {}]", r#"[{"id":"1""#, r#"{"records":[1]}"#] {
        let mock = Mock::always(200, body).await;
        for &network in Network::ALL {
            let failure = connector(network).list(&mock.session(network), NOW).await.unwrap_err();
            assert_eq!(failure.category, Temporary, "{network}: {body}");
        }
    }
}
