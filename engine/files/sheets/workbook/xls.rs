//! Excel's older .xls files.

use std::io::{Cursor, Read};

use calamine::{Reader, Xls};

use super::{Tab, WorkbookResult, check_span, check_whole_span, drafts};

const START_OF_TAB: u16 = 0x0809;
/// The records that begin with a cell's row and column: formulas, numbers, labels, flags and errors.
const CELLS: [u16; 7] = [0x0006, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
/// A run of numbers, which ends with its last column.
const RUN_OF_CELLS: u16 = 0x00BD;

pub(super) fn tabs(bytes: &[u8], room: &mut u64) -> WorkbookResult<Vec<Tab>> {
    check_spans(bytes)?;
    let mut book = Xls::new(Cursor::new(bytes))?;
    let mut tabs = Vec::new();
    for mut draft in drafts(book.sheets_metadata()) {
        draft.merge(book.merge_cells_by_sheet_name(&draft.name)?);
        draft.put_all(&book.worksheet_range(&draft.name)?, room)?;
        tabs.push(draft.finish(room)?);
    }
    Ok(tabs)
}

/// calamine lays out every tab in full as it opens the file, so two far corners would take gigabytes.
fn check_spans(bytes: &[u8]) -> WorkbookResult<()> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|_| "it is not an Excel 97 workbook")?;
    let mut stream = Vec::new();
    file.open_stream(if file.exists("Workbook") { "Workbook" } else { "Book" })?.read_to_end(&mut stream)?;
    let word = |at: usize| stream.get(at..at + 2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    let (mut at, mut rows, mut columns, mut earlier) = (0, 0, 0, 0);
    while let (Some(kind), Some(length)) = (word(at), word(at + 2)) {
        let end = at + 4 + usize::from(length);
        if kind == START_OF_TAB {
            (earlier, rows, columns) = (earlier + rows * columns, 0, 0);
            check_whole_span(earlier)?;
        } else if kind == RUN_OF_CELLS || CELLS.contains(&kind) {
            let column = if kind == RUN_OF_CELLS { word(end - 2) } else { word(at + 6) };
            rows = u64::max(rows, u64::from(word(at + 4).unwrap_or(0)) + 1);
            columns = u64::max(columns, u64::from(column.unwrap_or(0)) + 1);
            check_span(rows, columns)?;
        }
        at = end;
    }
    Ok(())
}
