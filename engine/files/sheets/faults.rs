//! Cells that do not hold what their author meant them to.

use super::grid::{Cell, Grid, Row};
use super::has;
use crate::files::facts::CellFault;
use crate::files::reader::DataReader;

const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
/// As spreadsheets shorten them in the languages of Europe.
const OTHER_MONTHS: &str = "mrz mär mai okt dez janv févr mars avr juin juil août sept déc ene abr ago dic fev set out \
                            gen mag giu lug ott mrt mei maj sty lut kwi cze lip sie wrz paź lis gru \
                            янв фев мар апр май июн июл авг сен окт ноя дек";
const ERRORS: [&str; 8] = ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];
/// What other languages write for #N/A, which alone among the errors ends in no mark.
const NOT_AVAILABLE: &str = "#NV #N/D #N/B #I/T #Н/Д #Δ/Υ #YOK #HIÁNYZIK #NEDOSTUPNÝ #NENÍ_K_DISPOZICI #GETTING_DATA";

/// `2-Aug`, `2024-02-08` or `2/8/24`: what a spreadsheet makes of a range such as 2-8.
fn is_date(text: &str) -> bool {
    let day = text.split(['T', ':']).next().unwrap_or(text).trim_end_matches(" 00");
    let parts: Vec<&str> = day.split(['-', '/', '.']).map(str::trim).collect();
    let is_month = |part: &str| MONTHS.split(' ').any(|month| month.eq_ignore_ascii_case(part));
    match parts[..] {
        [a, b] => is_number(a) && is_month(b) || is_month(a) && is_number(b),
        [a, b, c] => {
            let has_year = a.len() == 4 || c.len() == 4 || c.len() == 2 && text.contains('/');
            is_number(a) && (is_number(b) || is_month(b)) && is_number(c) && has_year
        }
        _ => false,
    }
}

fn is_number(part: &str) -> bool {
    (1..=4).contains(&part.len()) && part.bytes().all(|digit| digit.is_ascii_digit())
}

/// `02. Mai`, `02-févr` or `2月8日`.
fn is_local_date(text: &str) -> bool {
    let is_month =
        |part: &str| OTHER_MONTHS.split(' ').chain(MONTHS.split(' ')).any(|month| month == part.to_lowercase());
    let is_two_digits = |part: &str| part.len() == 2 && is_number(part);
    match text.trim_end_matches(['.', '日', '일']).split_once(['-', '/', '.', '月', '월']) {
        Some((month, day)) if text.ends_with(['日', '일']) => is_number(month) && is_number(day.trim()),
        Some((first, last)) => {
            is_two_digits(first) && is_month(last.trim()) || is_month(first) && is_two_digits(last.trim())
        }
        None => false,
    }
}

/// `#BEZUG!`, `#¿NOMBRE?` or `Fehler:502`.
pub(super) fn is_local_error(text: &str) -> bool {
    let is_capitals =
        text.chars().filter(|letter| letter.is_uppercase()).count() > 1 && !text.contains(char::is_lowercase);
    let has_code = text.split_once(':').is_some_and(|(word, code)| {
        word.len() > 2 && word.chars().skip(1).all(char::is_lowercase) && matches!(code.parse(), Ok(501..=540))
    });
    text.starts_with('#') && text.ends_with(['!', '?']) && is_capitals
        || has_code
        || ERRORS.contains(&text)
        || has(NOT_AVAILABLE, text)
}

/// A message and a hint. Only prose may be a date.
pub(super) fn fault_of(cell: &Cell, is_prose: bool, knows_languages: bool) -> Option<(&'static str, &'static str)> {
    let text = cell.text.as_str();
    let is_error = text.starts_with("Err:") || ERRORS.contains(&text) || knows_languages && is_local_error(text);
    Some(match cell.fault.or(is_error.then_some(CellFault::Error)) {
        Some(CellFault::Error) => ("this cell holds a spreadsheet error", "mend the formula and save the sheet again"),
        Some(CellFault::FormulaWithoutValue) => (
            "this cell holds a formula, and the file does not hold its value",
            "open the file in a spreadsheet program and save it, which works the formulas out",
        ),
        Some(CellFault::UnclosedQuote) => {
            ("this quote is never closed", "close it, and write a quote inside a cell as \"\"")
        }
        Some(CellFault::MergedTooWidely) => {
            ("the merged cells of this sheet come to too much text", "merge fewer cells")
        }
        None if !is_prose && (is_date(text) || knows_languages && is_local_date(text)) => (
            "this cell holds a date, which is probably a range that the spreadsheet changed",
            "format the column as text, and type it again",
        ),
        None => return None,
    })
}

/// Reports the cell's fault, if it has one.
pub(super) fn is_sound(reader: &DataReader, cell: &Cell, is_prose: bool) -> bool {
    let fault = fault_of(cell, is_prose, !reader.readings.takes_sheets_literally());
    fault.inspect(|(message, hint)| reader.complain(cell.span, *message, *hint)).is_none()
}

/// Whether the row's cells stand under their headings. A fault here spoils it even in a column that is not read.
pub(super) fn is_in_shape(reader: &DataReader, grid: &Grid, row: &Row, width: usize) -> bool {
    let looks_like_a_row = |line: &str| {
        line.matches(grid.delimiter).count() + 1 == width && !line.contains(&format!("{} ", grid.delimiter))
    };
    for (column, cell) in row.filled() {
        if column >= width {
            let hint = "put quotes around a cell that has a comma in it";
            reader.complain(cell.span, "this row has more cells than the header", hint);
            return false;
        }
        if cell.fault == Some(CellFault::UnclosedQuote) {
            return is_sound(reader, cell, true);
        }
        if width > 2 && cell.text.lines().skip(1).any(looks_like_a_row) {
            let hint = "if they are rows, remove the quote here and the one that closes it";
            reader.warn(cell.span, "this cell runs on over lines that look like rows", hint);
        }
    }
    true
}
