//! A small game around a sheet of cards.

use std::collections::HashSet;
use std::path::Path;

use super::{Starter, template};
use crate::files::{Content, Folder, LARGEST_PICTURE, Problem, Problems, survey, unreadable};
use crate::flow::Rules;
use crate::mechanics::check::is_free_field_name;

/// The number that the starter's rule adds to a roll, if the sheet has such a column.
const STRENGTHS: [&str; 8] = ["power", "attack", "strength", "atk", "damage", "value", "points", "vp"];

impl Starter {
    /// A small game around a sheet of cards, and its rules as they load. `warn` hears each warning, even if it then fails.
    pub fn around_sheet(id: &str, sheet: &Path, warn: &mut dyn FnMut(&Problem)) -> Result<(Self, Rules), Problems> {
        let file = sheet.file_name().unwrap_or_default().to_string_lossy();
        // Files that start so are taken for a spreadsheet's locks and backups.
        let file = file.trim_start_matches(['.', '~', '#']);
        let (mut folder, bytes) = Folder::of_sheet(sheet, file)?;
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
        let own = template("cards", id, &blanks);
        let mut starter = Self { remarks: found.remarks, ..Self::of(&own)? };
        starter.files.insert(file.to_owned(), bytes);

        // Faults are shown where the user keeps the sheet, and nothing is written until there are none.
        folder.name =
            sheet.parent().and_then(Path::to_str).filter(|parent| !parent.is_empty()).unwrap_or(".").to_owned();
        folder.files.extend(own.files);
        folder.list_pictures_on_disk();
        let rules = Rules::load(Content::of(folder))?;
        rules.warnings().iter().for_each(&mut *warn);
        if rules.game.cards.kinds.is_empty() {
            return Err(Problem::new("this sheet has no cards")
                .in_file(sheet.display())
                .hint("put one on each row below its header")
                .into());
        }
        bring_pictures(&rules, &mut starter, warn)?;
        Ok((starter, rules))
    }
}

/// Copies the pictures that the sheet names, from the folder that it is in.
fn bring_pictures(rules: &Rules, starter: &mut Starter, warn: &mut dyn FnMut(&Problem)) -> Result<(), Problem> {
    let gallery = rules.gallery();
    gallery.problems.iter().for_each(warn);
    let shown: HashSet<_> = gallery.pictures.iter().map(|picture| &picture.file).collect();
    for (path, file) in rules.content.game.pictures.iter().filter(|(_, file)| shown.contains(file)) {
        let bytes = file.read(LARGEST_PICTURE).map_err(|error| unreadable(path, error))?;
        starter.files.insert(path.clone(), bytes);
    }
    Ok(())
}
