//! The `[look]` table: optional hints for drawing a game in the browser.

use indexmap::IndexMap;
use serde::Serialize;

use super::Definition;
use super::keys::keys;
use super::problem::suggest;
use super::reader::Reader;
use super::tree::Node;

const SHAPES: [&str; 5] = ["disc", "square", "arrow", "cross", "symbol"];

#[derive(Debug, Default, Serialize)]
pub(crate) struct Look {
    /// The card field whose value picks a card's colour and icon.
    pub cards_by: Option<String>,
    /// By that field's value, a card's back, a seat's name, a kind of piece, a track section's name, or `board`.
    pub colours: IndexMap<String, String>,
    /// A few characters, by that field's value, a card's id, or the name of a value or field.
    pub icons: IndexMap<String, String>,
    /// By kind of piece.
    pub shapes: IndexMap<String, String>,
}

impl Look {
    pub(super) fn read(reader: &Reader, node: &Node, game: &Definition) -> Self {
        let table = reader.table(node, &keys("look"));
        let texts = |key, check: &dyn Fn(&str, &Node, &str)| {
            let entry = |(name, node): (&str, &Node)| {
                let text = reader.text(node)?;
                check(name, node, text);
                Some((name.to_owned(), text.to_owned()))
            };
            reader.entries(table.get(key)).filter_map(entry).collect()
        };
        let fields = game.cards.fields.keys();
        Self {
            cards_by: table
                .get("cards_by")
                .and_then(|node| reader.find(node, "card field", fields.clone()).and(node.text()))
                .map(str::to_owned),
            colours: texts("colours", &|_, node, text| {
                if !text
                    .strip_prefix('#')
                    .is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
                {
                    reader.expected::<()>(node, "a colour", "\"#3a7d44\"");
                }
            }),
            icons: texts("icons", &|_, _, _| {}),
            shapes: texts("shapes", &|kind, node, _| {
                reader.find(node, "shape", SHAPES);
                if !game.pieces.contains_key(kind) {
                    reader.complain(
                        node.key,
                        format!("there is no kind of piece `{kind}`"),
                        suggest(kind, game.pieces.keys()),
                    );
                }
            }),
        }
    }
}
