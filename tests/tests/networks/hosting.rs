//! Where Instagram and Threads download an image: the article's own address, this server's, or a bucket's.

use reqwest::Method;
use semel_rehearsal::{Picture, PictureFormat, Story};
use semel_tests::{World, on_both_engines};
use serde_json::{Value, json};

use crate::bucket::Bucket;
use crate::case::{Case, story, text};

on_both_engines!(
    an_articles_own_image_serves_where_the_network_takes_it,
    the_server_shows_an_image_only_from_its_step_and_for_a_day,
    a_bucket_is_tried_first_and_then_serves_signed_addresses,
    an_article_image_that_changed_after_validation_is_never_posted,
    an_image_that_meta_cannot_download_from_the_site_is_served_by_semel,
    a_bucket_that_stops_taking_images_is_named_as_the_cause,
);

/// A story whose picture is in this format.
async fn pictured<'a>(world: &'a World, network: &str, format: PictureFormat) -> Case<'a> {
    let mut case = Case::of(world, network, Story { picture: Picture { format, ..story().picture }, ..story() }).await;
    if case.draft["image"].is_null() {
        case.draft = case.illustrate(json!({ "id": case.article_image().await["id"] })).await.ok();
    }
    case
}

/// Sends the draft, and answers the address that the network downloaded.
async fn downloaded_from(case: &Case<'_>) -> String {
    case.send("published").await;
    text(&case.assert_posted_once().await.record["image_url"]).into()
}

async fn an_articles_own_image_serves_where_the_network_takes_it(world: World) {
    let threads = pictured(&world, "threads", PictureFormat::Png).await;
    assert_eq!(downloaded_from(&threads).await, format!("{}/pictures/1.png", world.rehearsal.site().url()));

    let instagram = pictured(&world, "instagram", PictureFormat::Png).await;
    assert_eq!(instagram.draft["lack"], "public_address");
    assert_eq!(world.validate(&instagram.draft).await.refusal(), (422, "image_lacking"));
    assert_eq!(instagram.count(|calls| calls.steps), 0);
}

async fn the_server_shows_an_image_only_from_its_step_and_for_a_day(world: World) {
    let case = pictured(&world, "instagram", PictureFormat::WebP).await;
    world.node.desk.publish_at(&world.origin).await.unwrap();
    assert_eq!(world.reload(&case.draft).await["lack"], Value::Null);
    let address = format!("{}/media/{}.jpg", world.origin, text(&case.draft["image"]["prepared"]["id"]));
    let status = async || world.client.get(&address).send().await.unwrap().status();
    assert_eq!(status().await, 404);
    assert_eq!(downloaded_from(&case).await, address);
    assert_eq!(status().await, 200);
    world.advance(24 * 3600);
    assert_eq!(status().await, 404);
}

async fn a_bucket_is_tried_first_and_then_serves_signed_addresses(world: World) {
    let (case, bucket) = (pictured(&world, "instagram", PictureFormat::Gif).await, Bucket::start().await);
    let set = async |name| world.call(Method::PUT, "/image-hosting/bucket", bucket.settings(name)).await;
    assert_eq!(set("missing").await.refusal(), (422, "bucket_refused"));
    assert_eq!(set("a/../b").await.refusal(), (400, "invalid_request"));
    assert_eq!(world.reload(&case.draft).await["lack"], "public_address");

    let place = json!({ "endpoint": bucket.endpoint, "region": "here", "name": "pictures" });
    assert_eq!((&set("pictures").await.ok()["bucket"], bucket.images()), (&place, 0));
    let address = downloaded_from(&case).await;
    assert!(address.starts_with(&bucket.endpoint) && address.contains("X-Amz-Expires=86400"), "{address}");
    assert_eq!(bucket.images(), 1);
    assert_eq!(world.call(Method::DELETE, "/image-hosting/bucket", Value::Null).await.ok()["bucket"], Value::Null);
}

async fn an_article_image_that_changed_after_validation_is_never_posted(world: World) {
    let case = pictured(&world, "instagram", PictureFormat::Jpeg).await;
    world
        .rehearsal
        .site()
        .publish(Story { picture: Picture { size: Some((50, 50)), ..Picture::default() }, ..story() });
    let stopped = case.send("needs_action").await;
    assert_eq!((stopped["problem"]["cause"].as_str(), case.media()), (Some("media"), 0));

    // With somewhere to put it, the image that the editor saw goes out.
    world.node.desk.publish_at(&world.origin).await.unwrap();
    world.decide(&stopped, "retry").await.ok();
    assert!(downloaded_from(&case).await.starts_with(&world.origin));
}

async fn an_image_that_meta_cannot_download_from_the_site_is_served_by_semel(world: World) {
    world.node.desk.publish_at(&world.origin).await.unwrap();
    let case = pictured(&world, "instagram", PictureFormat::Jpeg).await;
    let (first, second) = (case.network.hold_step(0), case.network.hold_step(1));
    case.validate().await;
    case.parked_at(&first).await;
    world.rehearsal.site().set_down(true);
    drop(first);
    case.parked_at(&second).await;
    world.rehearsal.site().set_down(false);
    assert_eq!(world.reload(&case.draft).await["problem"]["cause"], "image_unreachable");
    drop(second);
    assert!(downloaded_from(&case).await.starts_with(&world.origin));
}

async fn a_bucket_that_stops_taking_images_is_named_as_the_cause(world: World) {
    let (case, bucket) = (pictured(&world, "instagram", PictureFormat::Gif).await, Bucket::start().await);
    world.call(Method::PUT, "/image-hosting/bucket", bucket.settings("pictures")).await.ok();
    bucket.revoke_key();
    assert_eq!(case.send("needs_action").await["problem"]["cause"], "image_unreachable");
    assert_eq!(case.creates(), 0);
}
