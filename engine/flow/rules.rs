//! A game's rules, loaded and checked.

use std::cell::RefCell;
use std::sync::Arc;

use crate::definition::{Assembly, Content, Definition, Problem, Problems, Sources};
use crate::language::with_room_for_trees;
use crate::mechanics::{Fallible, Fault, Play, Rulebook, Runtime, Script, check, explain, snippets};
use crate::state::{Access, State, World};

/// How many sets of rules a thread keeps compiled.
const KEPT_RUNTIMES: usize = 8;

thread_local! {
    static IDLE_RUNTIMES: RefCell<Vec<Runtime>> = const { RefCell::new(Vec::new()) };
}

/// A game's rules, checked and ready to play. Cheap to clone, and to share between threads.
#[derive(Debug, Clone)]
pub struct Rules {
    pub(crate) game: Arc<Definition>,
    pub(crate) book: Arc<Rulebook>,
    pub(crate) content: Arc<Content>,
    pub(crate) start: Arc<State>,
    warnings: Arc<[Problem]>,
}

impl Rules {
    /// Reads and checks the content. On failure it gives every problem found, warnings too.
    pub fn load(content: Content) -> Result<Self, Problems> {
        let assembly = Assembly::of(&content, Sources::default());
        Self::from_assembly(assembly, content)
    }

    pub(crate) fn from_assembly(assembly: Assembly, content: Content) -> Result<Self, Problems> {
        let (game, mut problems) = Definition::read(assembly, content.players);
        let (is_strict, readings) = (content.is_strict, content.readings);
        let Some(game) = game.map(|game| Arc::new(Definition { is_strict, readings, ..game })) else {
            return Err(problems.into());
        };
        let book = with_room_for_trees(|| {
            let book = Rulebook::new(game.clone(), &mut problems);
            problems.extend(check::of_game(&book));
            Arc::new(book)
        });
        if problems.iter().any(Problem::is_error) {
            return Err(problems.into());
        }
        let start = State::new(&game).into();
        let rules = Self { game, book, content: content.into(), start, warnings: problems.clone().into() };
        let Some(own_check) = rules.game.about.check else { return Ok(rules) };
        match rules.read_as("a game's check", &rules.start, None, |play| snippets::run(play, own_check, &[])) {
            Ok(_) => Ok(rules),
            Err(objection) => Err(problems.into_iter().chain([objection]).collect::<Vec<_>>().into()),
        }
    }

    /// What is probably a mistake, but did not stop the rules from loading.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The game's id.
    pub fn id(&self) -> &str {
        &self.game.about.id
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.game.about.name
    }

    /// The name of each seat in play.
    pub fn seat_names(&self) -> &[String] {
        &self.game.about.seat_names
    }

    /// The game and flags by which a command loads these rules.
    pub(crate) fn arguments(&self) -> String {
        let quoted = |text: &str| {
            if text.contains(|letter: char| !letter.is_alphanumeric() && !"-_./=,".contains(letter)) {
                format!("'{}'", text.replace('\'', r"'\''"))
            } else {
                text.to_owned()
            }
        };
        let (content, about) = (&self.content, &self.game.about);
        let shipped = content.game.path("mods/");
        let mods = content
            .mods
            .iter()
            .filter(|folder| !folder.name.ends_with(".rhai"))
            .map(|folder| format!(" --mod {}", quoted(folder.name.strip_prefix(&shipped).unwrap_or(&folder.name))));
        let players =
            (about.fewest_players < about.most_players).then(|| format!(" --players {}", self.game.players()));
        let settings = content.settings.iter().map(|setting| format!(" --set {}", quoted(setting)));
        [quoted(&content.game.name)].into_iter().chain(players).chain(mods).chain(settings).collect()
    }

    /// Runs work that only reads a state.
    pub(crate) fn read<T>(&self, state: &State, work: impl FnOnce(&mut Play) -> Fallible<T>) -> Result<T, Problems> {
        Ok(self.read_as("this", state, None, work)?)
    }

    /// `what` names the work in errors. `script` is the loose script that it runs, by which an error is placed.
    pub(crate) fn read_as<T>(
        &self,
        what: &'static str,
        state: &State,
        script: Option<&Script>,
        work: impl FnOnce(&mut Play) -> Fallible<T>,
    ) -> Result<T, Problem> {
        self.read_in(what, &mut World::new(self.game.clone(), state.clone()), script, work)
    }

    pub(super) fn read_in<T>(
        &self,
        what: &'static str,
        world: &mut World,
        script: Option<&Script>,
        work: impl FnOnce(&mut Play) -> Fallible<T>,
    ) -> Result<T, Problem> {
        world.access = Access::Read(what);
        self.with_runtime(|runtime| runtime.enter(world, None, work)).map_err(|fault| match fault {
            Fault::Error(error) => explain(&self.book, &world.state, &error, script),
            Fault::Exit(_) => unreachable!("a script that only reads has no way out but an error"),
        })
    }

    /// Lends out this thread's compiled scripts. A nested call gets a runtime of its own.
    pub(crate) fn with_runtime<T>(&self, work: impl FnOnce(&mut Runtime) -> T) -> T {
        let idle = IDLE_RUNTIMES
            .with_borrow_mut(|idle| Some(idle.remove(idle.iter().rposition(|runtime| runtime.is_for(&self.book))?)));
        let mut runtime = idle.unwrap_or_else(|| Runtime::new(&self.book));
        let result = work(&mut runtime);
        keep(runtime);
        result
    }
}

fn keep(runtime: Runtime) {
    IDLE_RUNTIMES.with_borrow_mut(|idle| {
        if idle.len() == KEPT_RUNTIMES {
            idle.remove(0);
        }
        idle.push(runtime);
    });
}
