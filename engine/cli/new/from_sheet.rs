//! `new --cards`: a small game around a sheet of cards.

use std::collections::HashSet;
use std::path::Path;

use super::{Draft, Failure, starter};
use crate::cli::show::sheets;
use crate::cli::{Done, output};
use crate::files::{Content, Folder, LARGEST_PICTURE, Problem, survey, unreadable};
use crate::flow::Rules;
use crate::mechanics::check::is_free_field_name;

/// The number that the starter's rule adds to a roll, if the sheet has such a column.
const STRENGTHS: [&str; 8] = ["power", "attack", "strength", "atk", "damage", "value", "points", "vp"];

pub(super) fn draft(id: &str, sheet: &Path) -> Done<Draft> {
    let file = sheet.file_name().unwrap_or_default().to_string_lossy();
    // Files that start so are taken for a spreadsheet's locks and backups.
    let file = file.trim_start_matches(['.', '~', '#']);
    let (mut folder, bytes) = Folder::of_sheet(sheet, file).map_err(|problem| Failure::Content(problem.into()))?;
    let found = survey(&folder, &is_free_field_name);
    let usual = STRENGTHS.iter().find_map(|name| found.numbers.iter().find(|field| field == name));
    let strength = usual.or(found.numbers.first()).map_or_else(|| "0".into(), |field| format!("card.{field} ?? 0"));
    let unused = match &found.unused[..] {
        [] => String::new(),
        tabs => format!("unused = {}\n", toml::Value::from(tabs.to_vec())),
    };
    let sections = match found.sections.is_empty() {
        true => format!("\n[sheets.cards]\nfile = {}\n", toml::Value::from(file)),
        false => found.sections,
    };
    let blanks =
        [("STRENGTH", strength.as_str()), ("UNUSED", &unused), ("FIELDS", &found.fields), ("SHEETS", &sections)];
    let own = starter("cards", id, &blanks);
    let mut draft = Draft { remarks: found.remarks, ..Draft::of(&own)? };
    draft.files.insert(file.to_owned(), bytes);

    // Faults are shown where the user keeps the sheet, and nothing is written until there are none.
    folder.name = sheet.parent().and_then(Path::to_str).filter(|parent| !parent.is_empty()).unwrap_or(".").to_owned();
    folder.files.extend(own.files);
    folder.list_pictures_on_disk();
    let rules = Rules::load(Content::of(folder))?;
    output::report(rules.warnings());
    if rules.game.cards.kinds.is_empty() {
        return Err(Problem::new("this sheet has no cards")
            .in_file(sheet.display())
            .hint("put one on each row below its header")
            .into());
    }
    bring_pictures(&rules, &mut draft)?;
    let read = rules.game.sheets.iter().filter(|sheet| sheet.holds.is_some());
    draft.remarks.splice(0..0, read.map(sheets::describe));
    Ok(draft)
}

/// Copies the pictures that the sheet names, from the folder that it is in.
fn bring_pictures(rules: &Rules, draft: &mut Draft) -> Done {
    let gallery = rules.gallery();
    output::report(&gallery.problems);
    let shown: HashSet<_> = gallery.pictures.iter().map(|picture| &picture.file).collect();
    for (path, file) in rules.content.game.pictures.iter().filter(|(_, file)| shown.contains(file)) {
        let bytes = file.read(LARGEST_PICTURE).map_err(|error| unreadable(path, error))?;
        draft.files.insert(path.clone(), bytes);
    }
    Ok(())
}
