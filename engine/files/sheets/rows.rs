//! Tells the rows of a card sheet that are cards from those that are not.

use super::columns::{Header, KnownFields, column_name};
use super::declared::{SheetSettings, same_words};
use super::faults::is_local_error;
use super::grid::{Cell, Grid, Row};
use crate::files::reader::is_id;
use crate::files::tree::whole_number;

const TOTALS: &str = "total totals sum subtotal grandtotal average avg \
                      summe gesamt somme totale totaal suma razem итого всего 合計 合计 总计";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum NotACard {
    Comment,
    Total,
    Heading,
    RepeatedHeader,
    OtherHeader,
    /// It has only unticked boxes, zeros, or cells of columns that are not read.
    Unfilled,
    Nameless,
}

impl NotACard {
    pub fn words(self) -> &'static str {
        match self {
            Self::Comment => "a comment",
            Self::Total => "a total",
            Self::Heading => "a heading",
            Self::RepeatedHeader => "the header again",
            Self::OtherHeader => "another header",
            Self::Unfilled => "no card",
            Self::Nameless => "no name",
        }
    }
}

/// `# ...` or `// ...`, but not a number such as #12, a colour or an error.
pub(super) fn is_comment(row: &Row) -> bool {
    let Some((_, first)) = row.filled().next() else { return false };
    let is_value = |rest: &str| {
        rest.starts_with(|letter: char| letter.is_ascii_digit())
            || [3, 6, 8].contains(&rest.len()) && rest.bytes().all(|digit| digit.is_ascii_hexdigit())
            || is_local_error(&first.text)
            || first.fault.is_some()
    };
    first.text.starts_with("//") || first.text.strip_prefix('#').is_some_and(|rest| !is_value(rest))
}

fn is_total_word(text: &str) -> bool {
    TOTALS.split(' ').any(|word| same_words(word, text.trim_end_matches(':')))
}

/// Each row below the header, with why it is no card if it is none.
pub(super) fn sort<'g>(
    grid: &'g Grid,
    header: &Header,
    declared: &SheetSettings,
    fields: &KnownFields,
) -> Vec<(&'g Row, Option<NotACard>)> {
    let needs_more = header.place("copies").is_some() || fields.required().any(|field| header.place(field).is_some());
    let sums = vec![ColumnTotal::default(); header.columns.len()];
    let mut sorter = Sorter { header, fields, key: header.key().unwrap_or(0), needs_more, sums };
    let sort_row = |row: &'g Row| {
        let is_kept = declared.kept.iter().any(|kept| same_words(&kept.text, row.text(sorter.key)));
        let verdict = if is_kept { None } else { sorter.verdict(row) };
        sorter.count(row, verdict);
        (row, verdict)
    };
    header.body(grid).iter().map(sort_row).collect()
}

/// Of one column, over the cards so far.
#[derive(Clone, Default)]
struct ColumnTotal {
    whole: i64,
    since_last_total: i64,
    terms: usize,
}

struct Sorter<'a> {
    header: &'a Header,
    fields: &'a KnownFields<'a>,
    key: usize,
    /// A card needs more than its name.
    needs_more: bool,
    sums: Vec<ColumnTotal>,
}

impl Sorter<'_> {
    fn verdict(&self, row: &Row) -> Option<NotACard> {
        let (key, columns) = (row.text(self.key), &self.header.columns);
        let has_ids = self.header.place("id").is_some();
        let has_sound_id = has_ids && is_id(key);
        let is_read = |place: usize| columns.get(place).is_none_or(|column| !column.fields.is_empty());
        let read = || row.filled().filter(|(place, _)| is_read(*place));
        let is_merged_across = row.cells.iter().skip(self.key).take(2).any(|cell| cell.is_covered);
        let is_alone = row.filled().count() == 1;
        let is_heading = |place: usize| same_words(row.text(place), &columns[place].heading);
        let has_numbers = || row.filled().any(|(_, cell)| whole_number(&cell.text).is_some());
        if is_comment(row) && !has_sound_id {
            Some(NotACard::Comment)
        } else if (0..columns.len()).filter(|place| is_read(*place)).all(is_heading) {
            // A column that is not read above may be one that is read below.
            let is_other =
                |(place, cell): (usize, &Cell)| !is_read(place) && !is_heading(place) && self.is_field(&cell.text);
            Some(if row.filled().any(is_other) { NotACard::OtherHeader } else { NotACard::RepeatedHeader })
        } else if !key.is_empty() && is_heading(self.key) && !is_alone && !has_numbers() {
            Some(NotACard::OtherHeader)
        } else if self.is_total(row) {
            Some(NotACard::Total)
        } else if is_alone && is_merged_across && !key.is_empty() {
            Some(NotACard::Heading)
        } else if row.cells.get(self.key).is_some_and(|cell| !cell.is_blank()) {
            let is_sound = row.cells[self.key].fault.is_none() && !is_local_error(key);
            (is_alone && is_sound && self.needs_more && !has_sound_id).then_some(NotACard::Heading)
        } else if read().all(|(_, cell)| ["0", "false"].contains(&cell.text.to_lowercase().as_str())) {
            Some(NotACard::Unfilled)
        } else {
            (!has_ids).then_some(NotACard::Nameless)
        }
    }

    fn is_field(&self, heading: &str) -> bool {
        self.fields.names().contains(&column_name(heading).as_str())
    }

    fn is_total(&self, row: &Row) -> bool {
        let mut words =
            row.filled().map(|(_, cell)| cell.text.as_str()).filter(|text| text.contains(char::is_alphabetic));
        let (label, has_more_words) = (words.next(), words.next().is_some());
        let key = row.text(self.key);
        match label {
            _ if has_more_words => is_total_word(key) && self.adds_up(row),
            Some(label) if key.is_empty() || key == label => {
                is_total_word(label) || label.split_whitespace().any(is_total_word) && self.adds_up(row)
            }
            Some(_) => false,
            None => key.is_empty() && self.adds_up(row),
        }
    }

    /// Whether one of its numbers is the sum of those above it.
    fn adds_up(&self, row: &Row) -> bool {
        self.sums.iter().enumerate().any(|(place, sum)| {
            let number = whole_number(row.text(place)).filter(|number| *number != 0);
            sum.terms > 1 && (number == Some(sum.whole) || number == Some(sum.since_last_total))
        })
    }

    fn count(&mut self, row: &Row, verdict: Option<NotACard>) {
        for (place, sum) in self.sums.iter_mut().enumerate() {
            match (verdict, whole_number(row.text(place))) {
                (Some(NotACard::Total), _) => sum.since_last_total = 0,
                (None, Some(number)) => {
                    sum.whole = sum.whole.saturating_add(number);
                    sum.since_last_total = sum.since_last_total.saturating_add(number);
                    sum.terms += 1;
                }
                _ => {}
            }
        }
    }
}
