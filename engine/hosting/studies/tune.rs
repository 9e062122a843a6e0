//! A search for better values, written as a mod.

use serde::Serialize;

use super::findings::Findings;
use crate::files::Problems;
use crate::flow::{Rules, quoted};
use crate::lab::tune::{Brief, Tuning};
use crate::lab::write_up::WriteUp;
use crate::lab::{Aims, Lab, Study};

pub(crate) struct Tuner(Brief);

pub(crate) struct TunedMod {
    /// The text of its `mod.toml`.
    pub manifest: String,
    pub findings: Findings,
}

#[derive(Serialize)]
struct Tuned<'t> {
    #[serde(flatten)]
    tuning: &'t Tuning,
    verdict: String,
    dir: String,
}

impl Tuner {
    pub fn new(study: Study, aims: &Aims) -> Result<Self, Problems> {
        Ok(Self(Brief::new(study, aims)?))
    }

    /// The mod is to have this id, in the folder `dir`. `count` hears how many more games have been played. `None` if it is
    /// stopped.
    pub fn search(
        &self,
        lab: &Lab,
        id: String,
        dir: &str,
        count: &(dyn Fn(u64) + Sync),
    ) -> Result<Option<TunedMod>, Problems> {
        let search = || self.0.tune(&|batches| Study::tallies(batches, count), count);
        let Some(tuning) = lab.on_threads(search)?? else { return Ok(None) };
        let write_up = WriteUp::of_tuning(&tuning, &format!("--mod {}", quoted(dir)));
        let report = Tuned { tuning: &tuning, verdict: tuning.verdict(), dir: dir.to_owned() };
        let findings = Findings::new(&report, None, write_up, tuning.games, tuning.failed);
        Ok(Some(TunedMod { manifest: manifest(&self.0.study.rules, &tuning, id), findings }))
    }
}

fn manifest(rules: &Rules, tuning: &Tuning, mut id: String) -> String {
    let text = |text: &str| toml::Value::from(text).to_string();
    let in_toml = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), text);
    let mods = rules.content.mods.iter().zip(&rules.game.mods).filter(|(folder, _)| !folder.is_lone_bot());
    let mods: Vec<&str> = mods.map(|(_, id)| id.as_str()).collect();
    while mods.contains(&id.as_str()) {
        id.push_str("-again");
    }
    let goals: Vec<&str> = tuning.after.keys().map(String::as_str).collect();
    let about = format!("Tuned for {}. {}", goals.join(", "), tuning.verdict());
    let mut lines = vec![
        "[mod]".into(),
        format!("id = {}", text(&id)),
        format!("game = {}", text(rules.id())),
        format!("about = {}", text(&about)),
    ];
    lines.extend((!mods.is_empty()).then(|| format!("requires = {}", toml::Value::from(mods))));
    lines.push("\n[set]".into());
    for (path, value) in &tuning.changes {
        let was = Some(&tuning.was[path]).filter(|was| !was.is_null()).map(|was| format!("   # was {was}"));
        lines.push(format!("{} = {}{}", text(path), in_toml(value), was.unwrap_or_default()));
    }
    format!("{}\n", lines.join("\n"))
}
