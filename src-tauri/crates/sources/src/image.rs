//! An article's picture, redrawn as a small JPEG that carries nothing of the original file but its pixels.

use std::io::Cursor;

use bytes::Bytes;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageReader, Rgb, RgbImage};
use semel_outbound::{Http, Trust};
use tokio::sync::Semaphore;
use url::Url;

use crate::{Error, download};

const MAX_BYTES: usize = 25_000_000;
const MAX_MEGAPIXELS: u64 = 50;
const QUALITIES: [u8; 3] = [85, 70, 55];
const SMALLEST_SIDE: u32 = 16;

/// A decoded picture can take hundreds of megabytes, and a list of articles asks for many at once.
static DECODERS: Semaphore = Semaphore::const_new(2);

/// A JPEG of at most `max_side` pixels a side and `max_bytes` in all. A small picture is not enlarged.
pub async fn thumbnail(http: &Http, url: &Url, trust: &Trust, max_side: u32, max_bytes: usize) -> Result<Bytes, Error> {
    let file = download::get(http, url, trust, "image/jpeg, image/png, image/webp, image/gif", MAX_BYTES).await?;
    let turn = DECODERS.acquire().await;
    download::off_thread(move || {
        let _turn = turn;
        reduce(upright_on_white(&file.bytes, max_side)?, max_bytes)
    })
    .await?
}

fn upright_on_white(file: &[u8], max_side: u32) -> Result<DynamicImage, Error> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(image::ImageError::from)?;
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(Error::TooManyPixels { width, height, megapixels: MAX_MEGAPIXELS });
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    // Before scaling, or the hidden colour of transparent pixels would bleed into the edges.
    if picture.color().has_alpha() {
        picture = on_white(picture);
    }
    if width.max(height) > max_side {
        picture = picture.thumbnail(max_side, max_side);
    }
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn on_white(picture: DynamicImage) -> DynamicImage {
    let picture = picture.into_rgba8();
    let flat = RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0;
        Rgb([red, green, blue].map(|level| 255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8))
    });
    flat.into()
}

/// Gives up quality first, then size.
fn reduce(mut picture: DynamicImage, max_bytes: usize) -> Result<Bytes, Error> {
    loop {
        let pixels = picture.to_rgb8();
        for quality in QUALITIES {
            let mut jpeg = Vec::new();
            JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(&pixels)?;
            if jpeg.len() <= max_bytes {
                return Ok(jpeg.into());
            }
        }
        let side = picture.width().max(picture.height()) * 2 / 3;
        if side < SMALLEST_SIDE {
            return Err(Error::CannotReduce { max_bytes });
        }
        picture = picture.thumbnail(side, side);
    }
}
