//! The pictures that the server gives out: only those that a table's rules name, and each by its stamp.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use crate::definition::{Gallery, Picture};

#[derive(Default)]
pub(super) struct Album(Mutex<HashMap<String, Picture>>);

impl Album {
    pub fn add(&self, gallery: &Gallery) {
        let pictures = gallery.pictures.iter().map(|picture| (picture.stamp.clone(), picture.clone()));
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(pictures);
    }

    pub fn find(&self, stamp: &str) -> Option<Picture> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(stamp).cloned()
    }
}
