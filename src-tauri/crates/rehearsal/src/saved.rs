//! A value behind a lock which, when it has a file, is written there after every change.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use serde::{Serialize, de::DeserializeOwned};

pub(crate) struct Saved<T> {
    value: Mutex<T>,
    file: Option<PathBuf>,
}

impl<T: Default + Serialize + DeserializeOwned> Saved<T> {
    pub fn open(file: Option<PathBuf>) -> io::Result<Self> {
        let value = match &file {
            Some(path) if path.exists() => load(path).map_err(|cause| {
                let advice = "Delete the rehearsal folder to start afresh";
                io::Error::new(cause.kind(), format!("{} cannot be read ({cause}). {advice}.", path.display()))
            })?,
            _ => T::default(),
        };
        Ok(Self { value: Mutex::new(value), file })
    }

    pub fn read<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        look(&self.value.lock())
    }

    pub fn change<R>(&self, edit: impl FnOnce(&mut T) -> R) -> R {
        let mut value = self.value.lock();
        let result = edit(&mut value);
        if let Some(path) = &self.file
            && let Err(cause) = store(path, &*value)
        {
            tracing::warn!(file = %path.display(), %cause, "the rehearsal could not be saved");
        }
        result
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

/// Renaming leaves either the old file or the new one, whenever the process dies.
fn store(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let draft = path.with_extension("new");
    fs::write(&draft, serde_json::to_vec(value)?)?;
    fs::rename(draft, path)
}
