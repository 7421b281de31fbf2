//! Saving an export of the trail. The page chooses neither the folder nor the name, and no file is overwritten.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Json,
}

pub fn save(folder: &Path, format: Format, text: &str) -> io::Result<PathBuf> {
    let extension = match format {
        Format::Csv => "csv",
        Format::Json => "json",
    };
    fs::create_dir_all(folder)?;
    let mut number = 1;
    loop {
        let path = folder.join(format!("semel-trail-{number}.{extension}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            file => return file?.write_all(text.as_bytes()).map(|()| path),
        }
    }
}
