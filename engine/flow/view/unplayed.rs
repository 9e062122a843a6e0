//! A piece as it is before any game, for printing.

use super::{Panel, PieceView, ValueView};
use crate::definition::{Definition, Design, PieceKind, name_at, sentences};
use crate::value::{Seat, Value};

/// A piece's symbol with all filled in but the values that play gives it. `field` gives a field by its place.
pub(super) fn fixed_symbol(
    game: &Definition,
    (kind, design): (&PieceKind, Option<&Design>),
    owner: Option<Seat>,
    number: u32,
    field: impl Fn(usize) -> Value,
) -> String {
    let seat_symbol = owner.map_or("#", |seat| &game.about.seat_symbols[seat.index()]);
    let mut symbol = design
        .and_then(|design| design.symbol.as_ref())
        .unwrap_or(&kind.symbol)
        .replace("{seat}", seat_symbol)
        .replace("{seat_lower}", &seat_symbol.to_lowercase())
        .replace("{number}", &number.to_string());
    for (place, name) in kind.fields.keys().enumerate() {
        let value = field(place);
        symbol =
            symbol.replace(&format!("{{{name}}}"), &if value.is_nothing() { String::new() } else { value.plain() });
    }
    symbol
}

impl PieceView {
    pub(crate) fn unplayed(
        game: &Definition,
        kind: usize,
        design: Option<usize>,
        owner: Option<Seat>,
        number: u32,
        flipped: bool,
    ) -> Self {
        let (declared, listed) = (&game.pieces[kind], design.map(|design| &game.designs[design]));
        let side = listed.map(|design| &design.sides[usize::from(flipped)]);
        let field = |place: usize| match side {
            Some(side) => side.fields.values[place].clone(),
            None => declared.fields[place].default.clone().unwrap_or_default(),
        };
        let symbol = fixed_symbol(game, (declared, listed), owner, number, field);
        let label = declared.label.clone();
        Self {
            kind: name_at(&game.pieces, kind).into(),
            owner: owner.map(Seat::index),
            cell: None,
            symbol: declared.values.keys().fold(symbol, |symbol, name| symbol.replace(&format!("{{{name}}}"), "")),
            panel: Panel { id: String::new(), label, values: Vec::new(), zones: Vec::new(), lasting: Vec::new() },
            height: 0,
            id: design.map(|design| name_at(&game.designs, design).into()),
            name: listed.map(|design| design.name.clone()).unwrap_or_default(),
            face: side.map(|side| side.face.clone()).unwrap_or_default(),
            about: listed.zip(side).map(|(design, side)| sentences([&side.summary, &design.text])).unwrap_or_default(),
            flipped,
            turns: 0,
            edges: side.iter().flat_map(|side| &side.edges).map(Value::plain).collect(),
            is_die: declared.die.is_some(),
        }
    }

    pub(crate) fn die_face(game: &Definition, kind: usize, face: &Value) -> Self {
        let mut die = Self { symbol: face.plain(), ..Self::unplayed(game, kind, None, None, 1, false) };
        let (name, label) = ("face".into(), "Face".into());
        die.panel.values.push(ValueView {
            name,
            label,
            value: face.plain_json(),
            parts: Vec::new(),
            is_resources: false,
        });
        die
    }
}
