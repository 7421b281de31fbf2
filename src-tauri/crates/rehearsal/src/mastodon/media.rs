//! Uploading an image. Only its description is kept: nothing reads the bytes back.

use std::{convert::Infallible, io::Cursor};

use axum::{
    Json,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
};
use bytes::Bytes;
use futures_util::stream;
use image::{ImageFormat, ImageReader};
use serde_json::{Value, json};

use super::{caller, not_found, refusal, snowflake, unprocessable};
use crate::simulator::{
    Answer, Shared,
    ledger::{Account, Upload},
};

pub(super) const PER_STATUS: usize = 4;
pub(super) const SIZE_LIMIT: usize = 16 * 1024 * 1024;
pub(super) const PIXEL_LIMIT: u64 = 33_177_600;
pub(super) const DESCRIPTION_LIMIT: usize = 1500;
pub(super) const TYPES: [&str; 4] = ["image/jpeg", "image/png", "image/gif", "image/webp"];

#[derive(Default)]
struct Form {
    file: Bytes,
    mime_type: String,
    description: Option<String>,
}

impl Form {
    async fn read(headers: &HeaderMap, body: Bytes) -> multer::Result<Self> {
        let kind = headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
        let mut parts =
            multer::Multipart::new(stream::iter([Ok::<_, Infallible>(body)]), multer::parse_boundary(kind)?);
        let mut form = Self::default();
        while let Some(part) = parts.next_field().await? {
            match part.name() {
                // Without a file name, Rails takes a part for text.
                Some("file") if part.file_name().is_some() => {
                    form.mime_type = part.content_type().map(ToString::to_string).unwrap_or_default();
                    form.file = part.bytes().await?;
                }
                Some("description") => form.description = Some(part.text().await?),
                _ => {}
            }
        }
        Ok(form)
    }

    fn check(self) -> Result<Upload, &'static str> {
        let format = ImageFormat::from_mime_type(&self.mime_type).filter(|_| TYPES.contains(&self.mime_type.as_str()));
        let reader = ImageReader::with_format(Cursor::new(&self.file), format.ok_or("File content type is invalid")?);
        let (width, height) =
            reader.into_dimensions().or(Err("File has contents that are not what they claim to be"))?;
        if self.file.len() >= SIZE_LIMIT || u64::from(width) * u64::from(height) > PIXEL_LIMIT {
            return Err("File is too large");
        }
        if self.description.as_ref().is_some_and(|text| text.chars().count() > DESCRIPTION_LIMIT) {
            return Err("Description is too long");
        }
        Ok(Upload { size: self.file.len(), mime_type: self.mime_type, description: self.description })
    }
}

pub(super) async fn upload(State(service): State<Shared>, headers: HeaderMap, body: Bytes) -> Answer {
    let name = caller(&service, &headers)?;
    let form =
        Form::read(&headers, body).await.map_err(|cause| refusal(StatusCode::BAD_REQUEST, &cause.to_string()))?;
    let upload = form.check().map_err(|cause| unprocessable(&format!("Validation failed: {cause}")))?;
    service.ledger.change(|ledger| {
        let id = snowflake(ledger, service.now());
        let account = ledger.account(&name);
        account.uploads.insert(id.clone(), upload);
        to_json(account, &id, &service.origin).map(Json).ok_or_else(not_found)
    })
}

pub(super) async fn read(State(service): State<Shared>, Path(id): Path<String>, headers: HeaderMap) -> Answer {
    let name = caller(&service, &headers)?;
    let media = service.ledger.read(|ledger| to_json(ledger.accounts.get(&name)?, &id, &service.origin));
    media.map(Json).ok_or_else(not_found)
}

pub(super) fn to_json(account: &Account, id: &str, origin: &str) -> Option<Value> {
    let description = &account.uploads.get(id)?.description;
    Some(json!({"id": id, "type": "image", "url": format!("{origin}/system/media/{id}"), "description": description}))
}
