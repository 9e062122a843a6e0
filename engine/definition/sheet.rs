//! Reads a card sheet, however a spreadsheet saved it, into the same tree as cards written in TOML.

use indexmap::IndexMap;

use super::files::extension;
use super::keys::keys;
use super::problem::{Problem, nearest};
use super::source::{Sources, Span};
use super::tree::{Data, Node, printable};

/// How far down the header may stand, below titles and notes.
const HEADER_ROWS: usize = 20;

struct Field {
    text: String,
    span: Span,
}

pub(super) fn is_card_sheet(path: &str) -> bool {
    ["csv", "tsv", "xlsx", "ods"].contains(&extension(path).as_str()) && path.to_lowercase().starts_with("cards")
}

/// The first under which the text has a header.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    b",;\t|".iter().copied().find(|delimiter| rows_from_header(text, 0, *delimiter).is_some())
}

pub(super) fn has_header(text: &str) -> bool {
    delimiter(text).is_some()
}

/// `fields` are the game's own card fields. Gives a table of cards by id.
pub(super) fn read_sheet(sources: &Sources, file: usize, fields: &[String], problems: &mut Vec<Problem>) -> Node {
    let mut cards = IndexMap::new();
    let whole = Span::new(file, 0..0);
    let Some(rows) =
        sources.get(file).delimiter.and_then(|delimiter| rows_from_header(&sources.get(file).text, file, delimiter))
    else {
        let problem = sources.problem(whole, "this card sheet has no header row with an `id` column");
        problems.push(problem.hint("name the columns in a row of their own: id, name, copies, ..."));
        return Node::empty_table(whole);
    };
    let columns = read_header(sources, &rows[0], fields, problems);
    for row in rows[1..].iter().filter(|row| row.iter().any(|field| !field.text.is_empty())) {
        let (mut card, mut is_sound) = (Node::empty_table(row[0].span), true);
        for (place, field) in row.iter().enumerate().filter(|(_, field)| !field.text.is_empty()) {
            if let Some(problem) = check_cell(sources, field, columns.get(place)) {
                problems.push(problem);
                is_sound = false;
            } else if let Some(path) = &columns[place] {
                let leaf = Node::new(Data::Loose(field.text.clone()), field.span);
                let nested = path
                    .rsplit('.')
                    .fold(leaf, |inner, key| Node::new(Data::Table([(key.to_owned(), inner)].into()), field.span));
                card.merge(nested, "", &mut |_, _, _| {});
            }
        }
        // What is left of the row would only be complained of again.
        if !is_sound {
            continue;
        }
        let Some(id) = card.take("id") else {
            if card.entries().next().is_some() {
                problems.push(
                    sources.problem(row[0].span, "this row has no id").hint("give the card an id, or delete the row"),
                );
            }
            continue;
        };
        if let Some(place) = columns
            .iter()
            .position(|column| column.as_deref() == Some("copies"))
            .filter(|_| card.get("copies").is_none())
        {
            let span = row.get(place).map_or(id.span, |field| field.span);
            problems.push(
                sources
                    .problem(span, "this card's `copies` is blank")
                    .hint("write how many there are; 0 leaves the card out"),
            );
        }
        card.key = id.span;
        let blanks = columns.iter().zip(row).filter(|(_, field)| field.text.is_empty());
        card.blanks = blanks.filter_map(|(column, field)| Some((column.clone()?, field.span))).collect();
        let name = id.text().unwrap_or_default().to_owned();
        if let Some(first) = cards.insert(name.clone(), card) {
            let problem = sources
                .problem(id.span, format!("the id `{name}` is used twice"))
                .note(format!("first at {}", sources.place(first.key)));
            problems.push(problem.hint("give each card its own id, and use `copies` for more of one card"));
        }
    }
    if rows.len() == 1 {
        problems.push(
            sources
                .problem(rows[0][0].span, "this card sheet has no cards")
                .hint("add rows below its header")
                .warning(),
        );
    }
    Node::new(Data::Table(cards), whole)
}

/// `2-Aug`, `2024-02-08` or `2/8/24`: what a spreadsheet makes of a range such as 2-8.
fn is_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let parts: Vec<&str> = text
        .split(['T', ':'])
        .next()
        .unwrap_or(text)
        .trim_end_matches(" 00")
        .split(['-', '/', '.'])
        .map(str::trim)
        .collect();
    let is_number = |part: &str| (1..=4).contains(&part.len()) && part.bytes().all(|digit| digit.is_ascii_digit());
    let is_month = |part: &str| MONTHS.split(' ').any(|month| month.eq_ignore_ascii_case(part));
    match parts[..] {
        [a, b] => is_number(a) && is_month(b) || is_month(a) && is_number(b),
        [a, b, c] => {
            is_number(a)
                && (is_number(b) || is_month(b))
                && is_number(c)
                && (a.len() == 4 || c.len() == 4 || c.len() == 2 && text.contains('/'))
        }
        _ => false,
    }
}

/// `column` is `None` past the header, and holds `None` for a column that the game does not use.
fn check_cell(sources: &Sources, field: &Field, column: Option<&Option<String>>) -> Option<Problem> {
    let raw = sources.text(field.span);
    let (message, hint) = if column.is_none() {
        ("this row has more cells than the header", "put quotes around a cell that has a comma in it")
    } else if raw.starts_with('"') && raw.matches('"').count() % 2 == 1 {
        ("this quote is never closed", "close it, and write a quote inside a cell as \"\"")
    } else if column == Some(&None) {
        return None;
    } else if is_date(&field.text) && !matches!(column, Some(Some(key)) if key == "name" || key == "text") {
        (
            "this cell holds a date, which is probably a range that the spreadsheet changed",
            "format the column as text, and type it again",
        )
    } else if field.text.starts_with("Err:")
        || ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"]
            .contains(&field.text.as_str())
    {
        ("this cell holds a spreadsheet error", "mend the formula and save the sheet again")
    } else {
        return None;
    };
    Some(sources.problem(field.span, message).hint(hint))
}

fn column_name(heading: &str) -> String {
    heading.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_")
}

/// Each column's key, or `None` for one that the game does not use, such as notes or art.
fn read_header(
    sources: &Sources,
    header: &[Field],
    fields: &[String],
    problems: &mut Vec<Problem>,
) -> Vec<Option<String>> {
    let known: Vec<&str> =
        ["id", "played", "while_in"].into_iter().chain(keys("face")).chain(fields.iter().map(String::as_str)).collect();
    let names: Vec<String> = header.iter().map(|field| column_name(&field.text)).collect();
    let mut columns = Vec::new();
    for (field, name) in header.iter().zip(&names) {
        let is_hook = name.starts_with("before.") || name.starts_with("after.");
        let key = known
            .iter()
            .find(|key| key.eq_ignore_ascii_case(&name.replace('-', "_")))
            .map(|key| (*key).to_owned())
            .or(is_hook.then(|| name.clone()));
        if key.is_some() && columns.contains(&key) {
            problems.push(
                sources.problem(field.span, format!("there are two `{name}` columns")).hint("rename or delete one"),
            );
        }
        let unused = known.iter().filter(|key| !names.iter().any(|name| name == *key));
        if let Some(meant) = nearest(name, unused).filter(|_| key.is_none() && !name.is_empty()) {
            problems.push(
                sources
                    .problem(field.span, format!("the column `{name}` is ignored"))
                    .hint(format!("did you mean `{meant}`?"))
                    .warning(),
            );
        }
        columns.push(key);
    }
    columns
}

/// The header and the rows below it, if this delimiter gives a header.
fn rows_from_header(text: &str, file: usize, delimiter: u8) -> Option<Vec<Vec<Field>>> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows = reader.records().map_while(Result::ok).map(|record| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let mut at = text.len() - text[start..].trim_start_matches('\n').len();
        let field = |value: &str| {
            let rest = text.get(at..).unwrap_or("");
            let quotes = if rest.starts_with('"') { 2 + value.matches('"').count() } else { 0 };
            let span = Span::new(file, at..text.len().min(at + value.len() + quotes));
            at = span.end + 1;
            Field {
                text: printable(value)
                    .replace('\u{a0}', " ")
                    .trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{200b}')
                    .to_owned(),
                span,
            }
        };
        record.iter().map(field).collect::<Vec<_>>()
    });
    let header =
        rows.by_ref().take(HEADER_ROWS).find(|row| row.iter().any(|field| column_name(&field.text) == "id"))?;
    Some([header].into_iter().chain(rows).collect())
}
