//! Reads the rows of a kind of piece: counters and tiles that each have a name, fields and two sides.

use super::face::FacePattern;
use super::kinds::warn_of_placeholders;
use super::start::{add_starting, read_cells, read_owners};
use super::{Design, Side, StartingPiece};
use crate::definition::Definition;
use crate::definition::cards::read_stand_in;
use crate::definition::effects::read::read_own_effects;
use crate::definition::fields::{Bearer, Fields, Filled, check_conditions, mark_pictures};
use crate::files::{Data, DataNode, DataReader, DataTable, MOST_COPIES, keys, readable};
use crate::value::Value;

const MOST_DESIGNS: usize = 5_000;
/// Of its name, in the symbol of a design that is given none.
const LETTERS_IN_A_SYMBOL: usize = 2;

/// What the rows of one kind are read by.
struct RowReader<'a> {
    reader: &'a DataReader<'a>,
    fields: &'a Fields,
    pattern: Option<&'a FacePattern>,
    bearer: Bearer<'a>,
    /// How many sides the cells of the game's boards have.
    side_counts: &'a [usize],
}

/// The effects must have been read. Those that rows give directly are added to them.
pub(in crate::definition) fn read_designs(reader: &DataReader, section: Option<&DataNode>, game: &mut Definition) {
    let side_counts: Vec<usize> =
        game.boards.list.iter().filter_map(|board| Some(board.lattice()?.sides().len())).collect();
    for (kind, (kind_name, declared)) in section.into_iter().flat_map(DataNode::entries).enumerate() {
        let section = format!("pieces.{kind_name}.fields");
        let bearer = Bearer { noun: "piece", section: &section };
        mark_pictures(&mut game.pieces[kind].fields, declared.get("list"));
        check_conditions(reader, &game.pieces[kind].fields, bearer);
        let pattern = declared.get("face").and_then(|face| FacePattern::read(reader, face, &game.pieces[kind].fields));
        for (id, node) in reader.entries(declared.get("list")) {
            reader.check_id(id, node.key);
            if game.designs.len() == MOST_DESIGNS {
                return reader.complain(
                    node.key,
                    format!("a game may list at most {MOST_DESIGNS} pieces"),
                    "use `copies`",
                );
            }
            if game.designs.contains_key(id) || game.pieces.contains_key(id) {
                reader.complain(
                    node.key,
                    format!("another piece or kind of piece is called `{id}`"),
                    "choose another id",
                );
            }
            let fields = &game.pieces[kind].fields;
            let row = reader.table(node, &[keys("design"), fields.keys().map(String::as_str).collect()].concat());
            let sides =
                RowReader { reader, fields, pattern: pattern.as_ref(), bearer, side_counts: &side_counts }.sides(row);
            row.get("symbol").into_iter().for_each(|symbol| warn_of_placeholders(reader, symbol, &game.pieces[kind]));
            let name = row.get("name").and_then(|node| reader.word(node)).unwrap_or_else(|| readable(id));
            let symbol = row.get("symbol").and_then(|node| reader.word(node));
            let owners = match row.get("owner") {
                Some(owner) => read_owners(reader, &reader.word(owner).unwrap_or_default(), owner.span, game),
                None => vec![None],
            };
            let design = Design {
                kind,
                namesake: namesake(game, kind, id, &name).unwrap_or(game.designs.len()),
                owners: owners.clone(),
                symbol: symbol.or_else(|| declared.get("symbol").is_none().then(|| usual_symbol(&name, row))),
                effects: read_own_effects(reader, row, &format!("{kind_name}.{id}"), &name, game),
                name,
                text: row.string("text"),
                sides,
                is_two_sided: row.get("flipped").is_some(),
                stand_in: read_stand_in(row).unwrap_or(false),
                origin: node.key,
            };
            let design = game.designs.insert_full(id.to_owned(), design).0;
            for owner in owners {
                add_copies(reader, row, StartingPiece { kind, design: Some(design), owner, cell: None }, game);
            }
        }
    }
}

fn namesake(game: &Definition, kind: usize, id: &str, name: &str) -> Option<usize> {
    let (plain, _) = id.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok())?;
    let (place, _, first) = game.designs.get_full(plain)?;
    (first.kind == kind && first.name == name).then_some(place)
}

fn usual_symbol(name: &str, row: DataTable) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    match row.get("owner") {
        Some(_) => "{seat}".chars().chain(letters.take(LETTERS_IN_A_SYMBOL)).collect(),
        None => letters.take(LETTERS_IN_A_SYMBOL + 1).collect(),
    }
}

fn add_copies(reader: &DataReader, row: DataTable, piece: StartingPiece, game: &mut Definition) {
    let cells = row.get("start").map_or_else(Vec::new, |start| read_cells(reader, start, piece.owner, game));
    let copies = row.formula("copies", 0..=MOST_COPIES).map_or(cells.len().max(1), |copies| copies as usize);
    if let Some(start) = row.get("start").filter(|_| (1..cells.len()).contains(&copies)) {
        let message = format!("this names {} cells, but there are {copies} copies", cells.len());
        // A mod's file comes after the game's.
        let blamed = row.get("copies").filter(|copies| copies.span.file > start.span.file).unwrap_or(start);
        return reader.complain(blamed.span, message, "name a cell for each, or one for all");
    }
    for copy in 0..copies {
        let cell = if let [only] = cells[..] { Some(only) } else { cells.get(copy).copied() };
        add_starting(reader, StartingPiece { cell, ..piece }, 1, row.node.key, game);
    }
}

impl RowReader<'_> {
    fn sides(&self, row: DataTable) -> [Side; 2] {
        let (reader, errors) = (self.reader, self.reader.error_count());
        let front = self.with_face(row.node);
        let first = if reader.error_count() > errors { self.blank_side() } else { self.side(&front) };
        if reader.error_count() > errors {
            return [first, self.blank_side()];
        }
        let mut back = front;
        if let Some(flipped) = row.get("flipped") {
            let given =
                if flipped.table().is_some() { flipped.clone() } else { DataNode::holding("face", flipped.clone()) };
            reader.table(&given, &[keys("side"), self.fields.keys().map(String::as_str).collect()].concat());
            back.merge(self.with_face(&given), "", &mut |_, _, _| {});
        }
        [first, self.side(&back)]
    }

    fn blank_side(&self) -> Side {
        Side { fields: Filled::blank(self.fields), ..Side::default() }
    }

    /// The same row, with the fields that its `face` gives. Where a mod has changed one or the other, the mod's stands.
    fn with_face(&self, row: &DataNode) -> DataNode {
        let mut row = row.clone();
        let face = self.pattern.zip(row.get("face"));
        let printed = face.and_then(|(pattern, face)| pattern.fields_in(self.reader, face, self.fields));
        for (field, printed) in printed.iter().flat_map(DataNode::entries) {
            match row.get(field) {
                Some(own) if own.span.file > printed.span.file => {}
                Some(own)
                    if own.span.file == printed.span.file && self.reader.value(own) != self.reader.value(printed) =>
                {
                    let message = format!("this `{field}` is not the one on its face");
                    self.reader.complain(own.span, message, "give one or the other");
                }
                _ => row.merge(DataNode::holding(field, printed.clone()), "", &mut |_, _, _| {}),
            }
        }
        row
    }

    fn side(&self, node: &DataNode) -> Side {
        let reader = self.reader;
        let fields = Filled::read(reader, reader.any_table(node), self.fields, self.bearer);
        let face = match self.pattern {
            Some(pattern) => pattern.print(&fields),
            None => node.get("face").and_then(|face| reader.word(face)).unwrap_or_default(),
        };
        let is_printed = |name: &str| {
            self.pattern.zip(self.fields.get_index_of(name)).is_some_and(|(pattern, field)| pattern.has(field))
        };
        let others = fields.face(self.fields).filter(|(name, ..)| !is_printed(name));
        let summary = others.map(|(_, field, value)| field.words(value)).collect::<Vec<_>>().join(", ");
        let edges = node.get("edges").map_or_else(Vec::new, |edges| self.edges(edges));
        Side { picture: fields.picture(reader, node, self.fields), fields, face, summary, edges }
    }

    fn edges(&self, node: &DataNode) -> Vec<Value> {
        let texts: Vec<String> = node.items().iter().filter_map(|item| self.reader.word(item)).collect();
        let words =
            texts.iter().flat_map(|text| text.split(|letter: char| letter.is_whitespace() || ",;/".contains(letter)));
        let word = |word: &str| self.reader.value(&DataNode::new(Data::Loose(word.to_lowercase()), node.span));
        let edges: Vec<Value> = words.filter(|word| !word.is_empty()).map(word).collect();
        if self.side_counts.contains(&edges.len()) {
            return edges;
        }
        let hint = match self.side_counts.first() {
            Some(count) => format!("give a word for each of a cell's {count} sides, clockwise"),
            None => "a tile needs a board with a `grid` or `hexes`".into(),
        };
        self.reader.error(node.span, format!("this tile has {} edges", edges.len()), hint).unwrap_or_default()
    }
}
