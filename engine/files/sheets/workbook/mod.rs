//! Turns each tab of a workbook into the text of a CSV file, and the facts that such a text cannot hold.

mod ods;
mod xls;
mod xlsx;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Cursor, Read};

use calamine::{Data, Dimensions, Range, SheetType, SheetVisible};

use crate::files::facts::{CellFault, CellPlace, Facts, Merge};

pub(crate) const LARGEST_UNPACKED: u64 = 32 << 20;
/// Rows times columns, up to the last cell that is filled.
pub(super) const MOST_CELLS: u64 = 2_000_000;
/// For the kinds of workbook whose tabs are all in memory at once.
const MOST_CELLS_IN_ALL: u64 = 4 * MOST_CELLS;
/// As many as a spreadsheet shows. Those beyond are noise from its arithmetic.
const DIGITS: usize = 15;

type WorkbookResult<T> = Result<T, Box<dyn Error>>;

pub(crate) struct Tab {
    pub name: String,
    pub text: String,
    pub facts: Facts,
}

/// `room` is how many bytes of text the tabs may come to, and is lessened by those that they do.
pub(crate) fn tabs(bytes: &[u8], extension: &str, room: &mut u64) -> Result<Vec<Tab>, String> {
    let read = std::panic::AssertUnwindSafe(|| match extension {
        "xls" => xls::tabs(bytes, room),
        "ods" => check_unpacked_size(bytes).and_then(|()| ods::tabs(bytes, room)),
        _ => check_unpacked_size(bytes).and_then(|()| xlsx::tabs(bytes, room)),
    });
    match std::panic::catch_unwind(read) {
        Ok(outcome) => outcome.map_err(|error| error.to_string()),
        Err(_) => Err("the workbook is damaged".into()),
    }
}

fn check_unpacked_size(bytes: &[u8]) -> WorkbookResult<()> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes))?, LARGEST_UNPACKED);
    for place in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(place)?.take(room + 1), &mut io::sink())?;
        spend(&mut room, size)?;
    }
    Ok(())
}

fn spend(room: &mut u64, bytes: u64) -> WorkbookResult<()> {
    *room = room.checked_sub(bytes).ok_or_else(|| format!("it unpacks to more than {} MB", LARGEST_UNPACKED >> 20))?;
    Ok(())
}

fn check_span(rows: u64, columns: u64) -> WorkbookResult<()> {
    if rows.saturating_mul(columns) > MOST_CELLS {
        return Err(format!("a sheet may span at most {MOST_CELLS} cells").into());
    }
    Ok(())
}

fn check_whole_span(cells: u64) -> WorkbookResult<()> {
    if cells > MOST_CELLS_IN_ALL {
        return Err(format!("a workbook's tabs may span at most {MOST_CELLS_IN_ALL} cells in all").into());
    }
    Ok(())
}

/// An empty draft for each tab that has cells, as one that is only a graph has not.
fn drafts(sheets: &[calamine::Sheet]) -> Vec<OpenTab> {
    let draft = |sheet: &calamine::Sheet| OpenTab {
        name: sheet.name.clone(),
        cells: BTreeMap::new(),
        facts: Facts { is_hidden: sheet.visible != SheetVisible::Visible, ..Facts::default() },
    };
    sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(draft).collect()
}

/// A tab that is being read.
struct OpenTab {
    name: String,
    cells: BTreeMap<CellPlace, String>,
    facts: Facts,
}

impl OpenTab {
    fn put(&mut self, place: CellPlace, value: &Data, room: &mut u64) -> WorkbookResult<()> {
        let text = text(value);
        spend(room, text.len() as u64)?;
        if matches!(value, Data::Error(_)) {
            self.mark(place, CellFault::Error);
        }
        if !text.is_empty() {
            self.cells.insert(place, text);
        }
        Ok(())
    }

    fn put_all(&mut self, range: &Range<Data>, room: &mut u64) -> WorkbookResult<()> {
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .try_for_each(|(row, column, value)| self.put((top + row as u32, left + column as u32), value, room))
    }

    fn mark(&mut self, place: CellPlace, fault: CellFault) {
        self.cells.entry(place).or_default();
        self.facts.faults.push((place, fault));
    }

    fn merge(&mut self, regions: Vec<Dimensions>) {
        self.facts.merges.extend(regions.iter().map(|region| Merge { first: region.start, last: region.end }));
    }

    fn finish(self, room: &mut u64) -> WorkbookResult<Tab> {
        let rows = self.cells.keys().map(|(row, _)| u64::from(*row) + 1).max().unwrap_or(0);
        let columns = self.cells.keys().map(|(_, column)| u64::from(*column) + 1).max().unwrap_or(0);
        check_span(rows, columns)?;
        spend(room, rows * columns)?;
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in 0..rows as u32 {
            let cell = |column| self.cells.get(&(row, column)).map_or("", String::as_str);
            writer.write_record((0..columns as u32).map(cell))?;
        }
        Ok(Tab { name: self.name, text: String::from_utf8(writer.into_inner()?)?, facts: self.facts })
    }
}

fn text(value: &Data) -> String {
    match value {
        // A spreadsheet takes odds such as 1:2 for a time. As 1:02 they still read rightly.
        Data::DateTime(time) if time.as_f64() < 1.0 || time.is_duration() => {
            let minutes = (time.as_f64() * 24.0 * 60.0).round() as i64;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        }
        Data::DurationIso(time) => {
            let parts: Vec<u32> = time.split(char::is_alphabetic).filter_map(|part| part.parse().ok()).collect();
            if let [hours, minutes, 0] = parts[..] { format!("{hours}:{minutes:02}") } else { time.clone() }
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::Float(number) if number.fract() != 0.0 => {
            format!("{number:.*e}", DIGITS - 1).parse().unwrap_or(*number).to_string()
        }
        other => other.to_string().replace("\r\n", "\n"),
    }
}
