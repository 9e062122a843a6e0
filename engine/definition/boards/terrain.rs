//! A board's `map`: a picture of its terrain, typed as text or laid out in a sheet.

use indexmap::IndexMap;

use crate::files::{Data, DataNode, DataReader, DataTable, SourceSpan, did_you_mean, nearest, suggest};
use crate::value::Value;

pub(crate) const TERRAIN: &str = "terrain";

/// And as many of their fields, so that a huge legend is still read quickly.
const MOST_MARKS_COMPARED: usize = 50;

/// The fields that a mark gives its cell; `None` where there is no cell.
type MarkFields = Option<Vec<(String, Value)>>;

pub(super) struct TerrainMap {
    rows: Vec<TerrainRow>,
    meanings: IndexMap<String, MarkFields>,
    key: SourceSpan,
    /// A spreadsheet leaves out the blank cells at its ends.
    is_from_sheet: bool,
}

struct TerrainRow {
    marks: Vec<(String, SourceSpan)>,
    span: SourceSpan,
}

impl TerrainMap {
    pub fn read(reader: &DataReader, board: DataTable) -> Option<Self> {
        let Some(node) = board.get("map") else {
            board.forbid(&["legend"], "it explains the marks of a `map`, and this board has none");
            return None;
        };
        let entry = |(mark, node): (&str, &DataNode)| (mark.to_owned(), read_meaning(reader, mark, node));
        let meanings: IndexMap<String, MarkFields> = reader.entries(board.get("legend")).map(entry).collect();
        let has_legend = board.get("legend").is_some();
        let are_words = !has_legend || meanings.keys().any(|mark| mark.chars().count() > 1);
        let rows = node.items().iter().flat_map(|item| read_rows(reader, item, are_words)).collect();
        let is_from_sheet = node.items().iter().all(|item| matches!(item.data, Data::List(_)));
        let mut picture = Self { rows, meanings, key: node.key, is_from_sheet };
        warn_of_slips(reader, board.get("legend"));
        picture.learn_marks(reader, has_legend);
        Some(picture)
    }

    /// Gives every mark a meaning, so that one that the legend lacks is reported once.
    fn learn_marks(&mut self, reader: &DataReader, has_legend: bool) {
        let legend: Vec<String> = self.meanings.keys().cloned().collect();
        for (mark, span) in self.rows.iter().flat_map(|row| &row.marks) {
            if self.meanings.contains_key(mark) {
                continue;
            }
            let in_other_case = legend.iter().find(|known| self.is_from_sheet && known.eq_ignore_ascii_case(mark));
            let meaning = match in_other_case {
                Some(known) => self.meanings[known].clone(),
                None if mark.is_empty() => Some(Vec::new()),
                None if has_legend => {
                    reader.complain(*span, format!("the legend has no mark `{mark}`"), suggest(mark, &legend));
                    Some(Vec::new())
                }
                None => Some(vec![(TERRAIN.into(), Value::text(mark))]),
            };
            self.meanings.insert(mark.clone(), meaning);
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// In text, the commonest length of a row, so that it is the odd one out that is blamed.
    pub fn width(&self) -> usize {
        let lengths = || self.rows.iter().map(|row| row.marks.len());
        let rows_so_long = |length: &usize| lengths().take(500).filter(|other| other == length).count();
        if self.is_from_sheet { lengths().max() } else { lengths().rev().max_by_key(rows_so_long) }.unwrap_or(0)
    }

    /// `lengths` has the number of cells in each of the board's rows.
    pub fn fits(&self, reader: &DataReader, lengths: &[usize]) -> bool {
        let differs = |drawn: usize, wanted: usize| drawn > wanted || drawn < wanted && !self.is_from_sheet;
        if differs(self.rows.len(), lengths.len()) {
            let message = format!("this map has {} rows, and the board has {}", self.rows.len(), lengths.len());
            reader.complain(self.key, message, "give it a line for each row");
            return false;
        }
        let misfit = self.rows.iter().zip(lengths).find(|(row, length)| differs(row.marks.len(), **length));
        if let Some((row, length)) = misfit {
            let message = format!("this row of the map has {} marks, and should have {length}", row.marks.len());
            reader.complain(row.span, message, "give each cell a mark; one that the legend makes `false` leaves a gap");
        }
        if misfit.is_none() {
            self.warn_of_ragged_row(reader, lengths);
        }
        misfit.is_none()
    }

    /// A sheet may leave cells blank, but if it does so only at the ends of rows, one row is likely to be out of step.
    fn warn_of_ragged_row(&self, reader: &DataReader, lengths: &[usize]) {
        let is_full = |row: &TerrainRow| !row.marks.is_empty() && row.marks.iter().all(|(mark, _)| !mark.is_empty());
        let lacking: Vec<usize> = self.rows.iter().zip(lengths).map(|(row, length)| length - row.marks.len()).collect();
        let usual = lacking.iter().max_by_key(|own| (lacking.iter().filter(|other| other == own).count(), **own == 0));
        let odd = lacking.iter().position(|own| Some(own) != usual).filter(|_| self.rows.iter().all(is_full));
        if let Some(row) = odd.map(|place| &self.rows[place]) {
            let message =
                format!("this row of the map has {} marks, which is out of step with the rest", row.marks.len());
            reader.warn(row.span, message, "give each cell a mark; those without one have no terrain");
        }
    }

    /// `None` if there is no cell there.
    pub fn fields_at(&self, row: usize, place: usize) -> Option<&[(String, Value)]> {
        let mark = self.rows.get(row).and_then(|row| row.marks.get(place)).map_or("", |(mark, _)| mark);
        self.meanings.get(mark).map_or(Some(&[]), Option::as_deref)
    }
}

/// Fields are not declared, so a slip shows only as a name that one mark alone has, in place of one like it.
fn warn_of_slips(reader: &DataReader, legend: Option<&DataNode>) {
    let marks = || legend.into_iter().flat_map(DataNode::entries).map(|(_, meaning)| meaning);
    let mut uses = IndexMap::<&str, usize>::new();
    marks().flat_map(DataNode::entries).for_each(|(field, _)| *uses.entry(field).or_default() += 1);
    for meaning in marks().take(MOST_MARKS_COMPARED) {
        for (field, node) in meaning.entries().filter(|(field, _)| uses[field] == 1).take(MOST_MARKS_COMPARED) {
            let lacking = uses.keys().filter(|other| meaning.get(other).is_none()).take(MOST_MARKS_COMPARED);
            if let Some(meant) = nearest(field, lacking) {
                reader.warn(node.key, format!("no other mark has `{field}`"), did_you_mean(meant));
            }
        }
    }
}

fn read_meaning(reader: &DataReader, mark: &str, node: &DataNode) -> MarkFields {
    match node.data {
        Data::Flag(false) => None,
        Data::Table(_) => {
            let own_name = (mark.chars().count() > 1).then(|| (TERRAIN.to_owned(), Value::text(mark)));
            let field = |(name, node): (&str, &DataNode)| {
                reader.check_property_name(name, node.key);
                (name.to_owned(), reader.value(node))
            };
            Some(own_name.into_iter().chain(node.entries().map(field)).collect())
        }
        _ => Some(reader.text(node).map(|terrain| (TERRAIN.into(), Value::text(terrain))).into_iter().collect()),
    }
}

/// A list is one row, and a text has one on each line that is not blank.
fn read_rows(reader: &DataReader, node: &DataNode, are_words: bool) -> Vec<TerrainRow> {
    if let Data::List(cells) = &node.data {
        let word = |cell: &DataNode| if matches!(cell.data, Data::Nothing) { None } else { reader.word(cell) };
        let marks = cells.iter().map(|cell| (word(cell).unwrap_or_default(), cell.span)).collect();
        return vec![TerrainRow { marks, span: node.span }];
    }
    let text = reader.text(node).unwrap_or_default();
    let placement = reader.sources.placement(node.span, text);
    let span_of = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        placement.span(start..start + part.len())
    };
    let row = |line: &str| {
        let words = line.split_whitespace();
        let marks = words.flat_map(|word| word.split_inclusive(move |_| !are_words));
        TerrainRow { marks: marks.map(|mark| (mark.to_owned(), span_of(mark))).collect(), span: span_of(line) }
    };
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(row).collect()
}
