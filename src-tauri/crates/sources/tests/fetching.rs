//! Feeds, pages and images read from a site on loopback.

use std::io::Cursor;

use axum::Router;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, RgbaImage};
use semel_outbound::{Http, Trust};
use semel_sources::{Error, feed, page};
use url::Url;

async fn site(routes: Router) -> Url {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());
    url.parse().unwrap()
}

async fn serving(file: Vec<u8>) -> Url {
    site(Router::new().route("/", get(move || async { file }))).await
}

async fn thumbnail(file: Vec<u8>, max_side: u32, max_bytes: usize) -> Result<Vec<u8>, Error> {
    let url = serving(file).await;
    let http = Http::new().unwrap();
    semel_sources::image::thumbnail(&http, &url, &Trust::typed(&url), max_side, max_bytes).await.map(Vec::from)
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn pixels(jpeg: &[u8]) -> RgbImage {
    image::load_from_memory_with_format(jpeg, ImageFormat::Jpeg).unwrap().into_rgb8()
}

#[tokio::test]
async fn a_feed_is_resolved_where_it_moved_to_and_not_read_again_until_it_changes() {
    let moved = |headers: HeaderMap| async move {
        match headers.get("if-none-match") {
            Some(etag) if etag == "\"1\"" => StatusCode::NOT_MODIFIED.into_response(),
            _ => ([("etag", "\"1\"")], "<rss><channel><item><link>a</link></item></channel></rss>").into_response(),
        }
    };
    let url =
        site(Router::new().route("/", get(Redirect::permanent("/new/feed"))).route("/new/feed", get(moved))).await;
    let http = Http::new().unwrap();
    let read = feed::read(&http, &url, None, None).await.unwrap().unwrap();
    assert_eq!(read.feed.entries[0].link, Some(format!("{url}new/a")));
    assert!(feed::read(&http, &url, read.etag.as_deref(), None).await.unwrap().is_none());
}

#[tokio::test]
async fn a_missing_feed_is_unreachable_and_a_web_page_is_unreadable() {
    let url = serving(b"<html>".into()).await;
    let http = Http::new().unwrap();
    assert!(feed::read(&http, &url.join("gone").unwrap(), None, None).await.unwrap_err().is_unreachable());
    assert!(!feed::read(&http, &url, None, None).await.unwrap_err().is_unreachable());
}

#[tokio::test]
async fn a_page_is_read_only_on_trust_and_within_its_limit() {
    let http = Http::new().unwrap();
    let url = serving(b"<meta property=og:image content=a.png>".into()).await;
    assert_eq!(page::read(&http, &url, &Trust::typed(&url)).await.unwrap().image, Some(format!("{url}a.png")));
    assert!(page::read(&http, &url, &Trust::none()).await.unwrap_err().to_string().contains("private"));
    let url = serving(vec![b' '; page::MAX_BYTES + 1]).await;
    assert!(page::read(&http, &url, &Trust::typed(&url)).await.unwrap_err().to_string().contains("5 MB"));
}

#[tokio::test]
async fn a_photograph_is_turned_upright_and_loses_its_metadata() {
    let dark_on_the_left = RgbImage::from_fn(64, 32, |x, _| Rgb([if x < 32 { 0 } else { 255 }; 3]));
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    // One EXIF field, orientation 6 (turn clockwise), then something private.
    encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0Home".into()).unwrap();
    encoder.encode_image(&dark_on_the_left).unwrap();

    let jpeg = thumbnail(file, 32, 10_000).await.unwrap();
    let upright = pixels(&jpeg);
    assert_eq!(upright.dimensions(), (16, 32));
    assert!(upright[(8, 4)][0] < 20 && upright[(8, 28)][0] > 235);
    assert!(!jpeg.windows(4).any(|bytes| bytes == b"Exif" || bytes == b"Home"));
}

#[tokio::test]
async fn transparency_becomes_white_and_a_small_picture_is_not_enlarged() {
    for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif] {
        let flat = pixels(&thumbnail(encoded(RgbaImage::new(8, 6), format), 100, 10_000).await.unwrap());
        assert_eq!(flat, RgbImage::from_pixel(8, 6, Rgb([255; 3])));
    }
}

#[tokio::test]
async fn a_heavy_picture_is_reduced_under_the_limit() {
    let grain = RgbImage::from_fn(200, 100, |x, y| Rgb([x * x * 7 + y * 91, x * y * 13, y * y + x].map(|v| v as u8)));
    let file = encoded(grain, ImageFormat::Png);
    let jpeg = thumbnail(file.clone(), 200, 3_000).await.unwrap();
    assert!(jpeg.len() <= 3_000 && pixels(&jpeg).width() < 200);
    assert!(matches!(thumbnail(file, 200, 10).await, Err(Error::CannotReduce { .. })));
}

#[tokio::test]
async fn a_huge_or_false_picture_is_refused() {
    let mut huge = encoded(RgbImage::new(1, 1), ImageFormat::Gif);
    huge[6..10].copy_from_slice(&[8000u16.to_le_bytes(); 2].concat());
    for (file, cause) in [(huge, "8000 × 8000"), (vec![0; 25_000_001], "25 MB"), (b"<svg/>".into(), "not a readable")]
    {
        let message = thumbnail(file, 100, 10_000).await.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
