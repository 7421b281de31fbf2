use semel_rehearsal::{Fault, Stage};
use tokio::{io::AsyncWriteExt, net::TcpStream};

use crate::client::{Session, answer, http, page, start};

#[tokio::test]
async fn each_queued_fault_spoils_one_create_in_its_own_way() {
    // The status on Mastodon and on Bluesky, 0 for no response, and whether a post is made.
    let cases = [
        (Fault::CreatedThenCut, [0, 0], 1),
        (Fault::CreatedThen5xx, [502, 502], 1),
        (Fault::GarbledReply, [200, 200], 1),
        (Fault::CutUncreated, [0, 0], 0),
        (Fault::RateLimited, [429, 429], 0),
        (Fault::Outage, [503, 503], 0),
        (Fault::Refused, [422, 400], 0),
        (Fault::ExpiredToken, [401, 400], 0),
    ];
    for (fault, statuses, made) in cases {
        let rehearsal = start().await;
        for (network, expected) in [rehearsal.mastodon(), rehearsal.bluesky()].into_iter().zip(statuses) {
            network.fail_next(fault);
            let response = Session::on(network).await.create("One").send().await;
            assert_eq!(response.as_ref().map_or(0, |response| response.status().as_u16()), expected, "{fault:?}");
            if let Ok(response) = response {
                assert!(!response.text().await.unwrap().contains("One"));
            }
            assert_eq!(network.posts("desk").len(), made, "{fault:?}");
            assert_eq!(answer(Session::on(network).await.create("Two")).await.0, 200);
            assert_eq!(network.calls().creates, 2);
        }
    }
}

#[tokio::test]
async fn a_late_post_exists_only_once_it_lands() {
    let rehearsal = start().await;
    for network in [rehearsal.mastodon(), rehearsal.bluesky()] {
        network.fail_next(Fault::LateCreation);
        assert!(Session::on(network).await.create("One").send().await.is_err());
        assert_eq!(network.posts("desk"), []);
        network.land_late_posts();
        assert_eq!(network.posts("desk")[0].text, "One");
    }
}

#[tokio::test]
async fn read_lag_hides_only_the_posts_made_since_it_was_set() {
    let rehearsal = start().await;
    for network in [rehearsal.mastodon(), rehearsal.bluesky()] {
        let session = Session::on(network).await;
        network.post_outside("desk", "Before");
        network.set_fault(Some(Fault::ReadLag));
        answer(session.create("During")).await;
        assert_eq!((session.list("").await.len(), network.posts("desk").len()), (1, 2));
        network.set_fault(None);
        assert_eq!((session.list("").await.len(), network.calls().lists), (2, 2));
    }
}

#[tokio::test]
async fn an_outage_takes_down_every_call_to_one_network() {
    let rehearsal = start().await;
    let [down, up] = [rehearsal.mastodon(), rehearsal.bluesky()].map(|network| network.post_outside("desk", "One").url);
    rehearsal.mastodon().set_fault(Some(Fault::Outage));
    assert_eq!([page(&down).await.0, page(&up).await.0], [503, 200]);
}

#[tokio::test]
async fn a_mastodon_token_outlives_the_expired_switch_but_not_a_revocation() {
    let rehearsal = start().await;
    let session = Session::on(rehearsal.mastodon()).await;

    rehearsal.mastodon().set_fault(Some(Fault::ExpiredToken));
    assert_eq!(answer(session.create("One")).await.0, 401);
    rehearsal.mastodon().set_fault(None);
    assert_eq!(answer(session.create("Two")).await.0, 200);
    rehearsal.mastodon().revoke("desk");
    assert_eq!(answer(session.create("Three")).await.0, 401);
    assert_eq!(Session::on(rehearsal.mastodon()).await.list("").await.len(), 1);
}

#[tokio::test]
async fn a_parked_create_goes_on_after_its_client_has_died() {
    let rehearsal = start().await;
    let network = rehearsal.mastodon();
    let token = Session::on(network).await.token;
    let (before, after) = (network.hold(Stage::BeforeCreate), network.hold(Stage::AfterCreate));

    let mut socket = TcpStream::connect(network.url().trim_start_matches("http://")).await.unwrap();
    let head = format!("POST /api/v1/statuses HTTP/1.1\r\nAuthorization: Bearer {token}\r\nContent-Length: 10");
    socket.write_all(format!("{head}\r\n\r\nstatus=One").as_bytes()).await.unwrap();
    before.reached().await;
    drop(socket);
    assert_eq!(Session::on(network).await.list("").await.len(), 0);
    drop(before);
    after.reached().await;
    assert_eq!(network.posts("desk").len(), 1);
}

#[tokio::test]
async fn a_permalink_shows_its_post_as_text_until_it_is_deleted() {
    let rehearsal = start().await;
    for network in [rehearsal.mastodon(), rehearsal.bluesky()] {
        let post = network.post_outside("desk", "<script>1 & 2</script>");
        assert!(page(&post.url).await.1.contains("&lt;script&gt;1 &amp; 2&lt;/script&gt;"));
        network.delete(&post.id);
        assert_eq!(page(&post.url).await.0, 404);
    }
}

#[tokio::test]
async fn dropping_the_rehearsal_closes_its_open_connections() {
    let rehearsal = start().await;
    let session = Session::on(rehearsal.mastodon()).await;
    let gate = rehearsal.mastodon().hold(Stage::BeforeCreate);
    let pending = tokio::spawn(http().execute(session.create("One").build().unwrap()));
    gate.reached().await;
    drop(rehearsal);
    assert!(pending.await.unwrap().is_err());
}
