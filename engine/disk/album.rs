//! The pictures that the server gives out: only those that a table's rules name, and each by its stamp.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use crate::definition::Gallery;
use crate::files::{Content, LARGEST_PICTURE, PictureFile, Problem};
use crate::flow::Rules;
use crate::hosting::online::Pictures;

/// By its stamp, each one's media type and file.
#[derive(Default)]
pub(crate) struct Album(Mutex<HashMap<String, (&'static str, PictureFile)>>);

impl Album {
    /// Looks for the pictures that some rules name, among their files as they are now.
    pub fn add(&self, rules: &Rules, files: &Content) -> Pictures {
        let gallery = Gallery::of(&rules.game, &rules.content, files);
        let pictures =
            gallery.pictures.iter().map(|picture| (picture.stamp.clone(), (picture.media_type, picture.file.clone())));
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(pictures);
        Pictures(gallery)
    }

    /// A picture's media type, and its bytes.
    pub fn fetch(&self, stamp: &str) -> Option<(&'static str, Vec<u8>)> {
        let (media_type, file) = self.0.lock().unwrap_or_else(PoisonError::into_inner).get(stamp).cloned()?;
        Some((media_type, file.read(LARGEST_PICTURE).ok()?))
    }
}

/// Why some of a game's pictures will not be shown.
pub(crate) fn picture_problems(rules: &Rules) -> Vec<Problem> {
    rules.gallery().problems
}
