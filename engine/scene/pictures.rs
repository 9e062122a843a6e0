//! The pictures of a scene. Each is given by its place in `stamps`.

use indexmap::IndexMap;
use serde::Serialize;

use crate::definition::{Definition, Gallery, PictureName};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Pictures"))]
pub(super) struct PicturesScene {
    /// What each is fetched by.
    stamps: Vec<String>,
    /// Each one's width over its height.
    shapes: Vec<f64>,
    /// By a back, a piece, a die's face or a terrain.
    named: IndexMap<String, usize>,
    icons: IndexMap<String, usize>,
    /// By a listed piece's id: its front, and its other side.
    pieces: IndexMap<String, [Option<usize>; 2]>,
}

impl PicturesScene {
    pub fn of(game: &Definition, gallery: &Gallery) -> Self {
        let shown = |names: &IndexMap<String, PictureName>| {
            names.iter().filter_map(|(key, name)| Some((key.clone(), gallery.place(name)?))).collect()
        };
        let pieces = game.designs.iter().map(|(id, design)| {
            (id.clone(), design.sides.each_ref().map(|side| gallery.place(side.picture.as_ref()?)))
        });
        Self {
            stamps: gallery.pictures.iter().map(|picture| picture.stamp.clone()).collect(),
            shapes: gallery.pictures.iter().map(|picture| picture.size[0] / picture.size[1]).collect(),
            named: shown(&game.look.pictures),
            icons: shown(&game.look.icon_pictures),
            pieces: pieces.filter(|(_, sides)| sides.iter().any(Option::is_some)).collect(),
        }
    }
}
