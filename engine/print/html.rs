//! A printout as one page that needs no other file.
//!
//! Nothing of the game's is written as markup. It all goes in as JSON, or as base 64, and the scripts make text of it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use indexmap::IndexMap;

use super::cutting::Item;
use super::{Holds, Printout};
use crate::files::{LARGEST_PICTURE, Problem};
use crate::page::text_of;

const STYLES: [&str; 7] =
    ["base.css", "face.css", "world.css", "pieces.css", "print.css", "print-cards.css", "print-pieces.css"];
const SCRIPT: &str = "print.js";
const IMPORT: &str = " from \"./";

fn data_address(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", STANDARD.encode(bytes))
}

/// Adds a module and all that it imports, each under its bare name.
fn gather(name: &'static str, modules: &mut IndexMap<&'static str, String>) {
    let Some(text) = text_of(name).filter(|_| !modules.contains_key(name)) else { return };
    modules.insert(name, data_address("text/javascript;charset=utf-8", text.replace(IMPORT, " from \"").as_bytes()));
    text.split(IMPORT).skip(1).filter_map(|rest| rest.split('"').next()).for_each(|other| gather(other, modules));
}

impl Printout {
    /// The page's Content-Security-Policy, for a server to send with it. It can fetch nothing at all.
    pub const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline' data:; base-uri 'none'";

    /// The places in the gallery of the pictures that are printed. Only cards' are many, so only those are sifted.
    fn pictures(&self) -> impl Iterator<Item = usize> {
        let lots = self.pages.iter().flat_map(|page| match &page.holds {
            Holds::Cuts { lots, .. } => &lots[..],
            _ => &[],
        });
        let on_cards = lots.flat_map(|lot| &lot.slots).filter_map(|slot| match &slot.item {
            Item::Card { id } if !self.wishes.saves_ink => self.scene.cards[id].picture,
            _ => None,
        });
        (0..self.gallery.common).chain(on_cards).collect::<indexmap::IndexSet<_>>().into_iter()
    }

    /// One web page that needs no other file. It comes with the feature `cli`.
    pub fn html(&self) -> Result<String, Problem> {
        let mut modules = IndexMap::new();
        gather(SCRIPT, &mut modules);
        let imports = serde_json::json!({ "imports": modules });
        let styles: String = STYLES.into_iter().filter_map(text_of).collect();
        let printout = serde_json::to_string(self).expect("plain data").replace('<', "\\u003c");
        let ([width, height], policy) = (self.paper, Self::POLICY);
        let mut html = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">\n<title>Print and play</title>\n\
             <style>\n@page {{ size: {width}mm {height}mm; margin: 0; }}\n{styles}</style>\n\
             <script type=\"importmap\">{imports}</script>\n\
             <script type=\"application/json\" id=\"printout\">{printout}</script>\n"
        );
        for picture in self.pictures().map(|place| &self.gallery.pictures[place]) {
            let unreadable = |error| Problem::new(format!("a picture cannot be read: {error}")).hint("try again");
            let address = data_address(picture.media_type, &picture.file.read(LARGEST_PICTURE).map_err(unreadable)?);
            html += &format!("<script type=\"text/plain\" data-picture=\"{}\">{address}</script>\n", picture.stamp);
        }
        html += &format!("<script type=\"module\">import \"{SCRIPT}\";</script>\n");
        Ok(
            html + "<body><noscript>This page lays itself out with JavaScript. Allow that to print it.</noscript></body>\n</html>\n"
        )
    }
}
