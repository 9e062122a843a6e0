//! Excel's .xlsx and .xlsm files.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};

use super::{Tab, WorkbookResult, drafts};
use crate::files::facts::CellFault;

pub(super) fn tabs(bytes: &[u8], room: &mut u64) -> WorkbookResult<Vec<Tab>> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut tabs = Vec::new();
    for mut draft in drafts(book.sheets_metadata()) {
        draft.merge(book.merge_cells_by_sheet_name(&draft.name)?);
        let mut reader = book.worksheet_cells_reader(&draft.name)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata()? {
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => draft.mark(cell.pos, CellFault::FormulaWithoutValue),
                value => draft.put(cell.pos, &value.into(), room)?,
            }
        }
        tabs.push(draft.finish(room)?);
    }
    Ok(tabs)
}
