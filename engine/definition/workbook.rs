//! Turns each sheet of an .xlsx or .ods file into the text of a CSV file.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};

const LARGEST_UNPACKED: u64 = 32 << 20;
/// Rows times columns, up to the last cell that is filled.
const MOST_CELLS: u64 = 2_000_000;

type Attempt<T> = Result<T, Box<dyn Error>>;
/// By row, then column.
type Cells = BTreeMap<(u32, u32), String>;

/// Each sheet's name and text.
pub(super) fn sheets(bytes: &[u8], is_ods: bool) -> Result<Vec<(String, String)>, String> {
    let read = || -> Attempt<_> {
        check_size(bytes)?;
        let sheets = if is_ods { read_ods(bytes)? } else { read_xlsx(bytes)? };
        sheets.into_iter().map(|(name, cells)| Ok((name, to_csv(&cells)?))).collect()
    };
    std::panic::catch_unwind(|| read().map_err(|error| error.to_string()))
        .unwrap_or_else(|_| Err("the workbook is damaged".into()))
}

fn too_large() -> Box<dyn Error> {
    format!("a sheet may span at most {MOST_CELLS} cells").into()
}

/// A small file can unpack, or repeat its rows, to any size.
fn check_size(bytes: &[u8]) -> Attempt<()> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes))?, LARGEST_UNPACKED);
    for place in 0..archive.len() {
        let mut part = Vec::new();
        archive.by_index(place)?.take(room + 1).read_to_end(&mut part)?;
        room = room
            .checked_sub(part.len() as u64)
            .ok_or(format!("it unpacks to more than {} MB", LARGEST_UNPACKED >> 20))?;
        if ods_span(&String::from_utf8_lossy(&part)) > MOST_CELLS {
            return Err(too_large());
        }
    }
    Ok(())
}

fn ods_span(xml: &str) -> u64 {
    let repeats = |element: &str, attribute: &str| {
        let count = element
            .split('>')
            .next()?
            .split_once(attribute)?
            .1
            .trim_start_matches(|letter: char| !letter.is_ascii_digit());
        Some(
            count[..count.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(count.len())]
                .parse()
                .unwrap_or(u64::MAX),
        )
    };
    let of_table = |table: &str| {
        let (mut row, mut rows, mut columns) = (0u64, 0, 0);
        for text in table.split("<table:table-row").skip(1) {
            row = row.saturating_add(repeats(text, "number-rows-repeated").unwrap_or(1));
            let mut column = 0u64;
            for cell in text.split("<table:").skip(1) {
                column = column.saturating_add(repeats(cell, "number-columns-repeated").unwrap_or(1));
                if cell.contains("value") || cell.contains("formula") {
                    (rows, columns) = (row, column.max(columns));
                }
            }
        }
        rows.saturating_mul(columns)
    };
    xml.split("<table:table ").map(of_table).fold(0, u64::saturating_add)
}

fn read_xlsx(bytes: &[u8]) -> Attempt<Vec<(String, Cells)>> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    let names: Vec<String> = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect();
    for name in names {
        let (mut reader, mut cells, mut size) = (book.worksheet_cells_reader(&name)?, Cells::new(), 0);
        while let Some(cell) = reader.next_cell()? {
            let text = text(&cell.get_value().clone().into());
            size += text.len() as u64;
            if size > LARGEST_UNPACKED {
                return Err(too_large());
            }
            cells.extend((!text.is_empty()).then(|| (cell.get_position(), text)));
        }
        sheets.push((name, cells));
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8]) -> Attempt<Vec<(String, Cells)>> {
    let cells = |range: calamine::Range<Data>| {
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().map(|(row, column, cell)| ((top + row as u32, left + column as u32), text(cell))).collect()
    };
    Ok(Ods::new(Cursor::new(bytes))?.worksheets().into_iter().map(|(name, range)| (name, cells(range))).collect())
}

fn text(cell: &Data) -> String {
    match cell {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string().replace("\r\n", "\n"),
    }
}

fn to_csv(cells: &Cells) -> Attempt<String> {
    let (rows, columns) = cells.keys().fold((0, 0), |(rows, columns), (row, column)| {
        (u64::max(rows, u64::from(*row) + 1), u64::max(columns, u64::from(*column) + 1))
    });
    if rows.saturating_mul(columns) > MOST_CELLS {
        return Err(too_large());
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in 0..rows as u32 {
        writer.write_record((0..columns as u32).map(|column| cells.get(&(row, column)).map_or("", String::as_str)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
