//! A game's rules, loaded and checked.

use std::cell::RefCell;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::definition::{Definition, Gallery};
use crate::files::{Assembly, Content, Problem, Problems, Sources};
use crate::language::with_room_for_trees;
use crate::mechanics::{Fallible, Fault, Play, Rulebook, Runtime, Script, check, explain, snippets};
use crate::state::{Access, State, Wording, World};

/// How many sets of rules a thread keeps compiled.
const KEPT_RUNTIMES: usize = 8;

thread_local! {
    #[expect(clippy::vec_box, reason = "one is taken out and put back for every answer")]
    static IDLE_RUNTIMES: RefCell<Vec<Box<Runtime>>> = const { RefCell::new(Vec::new()) };
}

/// A game's rules, checked and ready to play. Cheap to clone, and to share between threads.
#[derive(Debug, Clone)]
pub struct Rules {
    pub(crate) game: Arc<Definition>,
    pub(crate) book: Arc<Rulebook>,
    pub(crate) content: Arc<Content>,
    pub(crate) start: Arc<State>,
    pub(crate) warnings: Arc<[Problem]>,
}

impl Rules {
    /// Reads and checks the content. On failure it gives every problem found, warnings too.
    pub fn load(content: Content) -> Result<Self, Problems> {
        Self::assembled(&content, &Sources::default(), |_| Ok(()))
    }

    /// `adjust` may change the tree before it is read, with values from the files in `sources`.
    pub(crate) fn assembled(
        content: &Content,
        sources: &Sources,
        adjust: impl Fn(&mut Assembly) -> Result<(), Problem>,
    ) -> Result<Self, Problems> {
        Self::observed(content, sources, &adjust, &mut |_| {})
    }

    /// The same, where `observe` is shown as much as could be read, however faulty it is.
    pub(crate) fn observed(
        content: &Content,
        sources: &Sources,
        adjust: &dyn Fn(&mut Assembly) -> Result<(), Problem>,
        observe: &mut dyn FnMut(&Arc<Rulebook>),
    ) -> Result<Self, Problems> {
        let assemble = |left_out| {
            let mut assembly = Assembly::of(content, sources.clone(), left_out);
            adjust(&mut assembly).map(|()| assembly)
        };
        let assembly = assemble(Vec::new())?;
        let guessed = assembly.guessed.clone();
        Self::from_assembly(assembly, content.clone(), observe).or_else(|problems| {
            // A sheet that was only guessed to hold something does not stop a game that does without it.
            let first_error =
                |sheet: &String| problems.iter().find(|problem| problem.is_error() && problem.file == *sheet);
            let faults: Vec<&Problem> = guessed.iter().filter_map(first_error).collect();
            if faults.is_empty() {
                return Err(problems);
            }
            let mut assembly = assemble(faults.iter().map(|fault| fault.file.clone()).collect())?;
            assembly
                .problems
                .extend(faults.into_iter().map(|fault| fault.clone().warning().note("so this sheet is not read")));
            Self::from_assembly(assembly, content.clone(), observe).map_err(|_| problems)
        })
    }

    fn from_assembly(
        assembly: Assembly,
        content: Content,
        observe: &mut dyn FnMut(&Arc<Rulebook>),
    ) -> Result<Self, Problems> {
        let (game, mut problems) = Definition::read(assembly, content.players);
        let Some(mut game) = game else { return Err(problems.into()) };
        game.is_strict = content.is_strict;
        if content.has_blanks {
            game.add_blanks();
        }
        let game = Arc::new(game);
        let book = with_room_for_trees(|| {
            let book = Rulebook::new(game.clone(), &mut problems);
            problems.extend(check::of_game(&book));
            Arc::new(book)
        });
        observe(&book);
        let problems: Vec<_> =
            problems.into_iter().map(|problem| game.changes.explain(&game.sources, problem)).collect();
        if problems.iter().any(Problem::is_error) {
            return Err(problems.into());
        }
        let start = State::new(&game).for_players(&game, &content.names);
        let start = if book.needs_memory { start.remembering() } else { start }.into();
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

    /// What they were loaded from.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The value of each rule option.
    pub fn options(&self) -> IndexMap<String, serde_json::Value> {
        self.game.options.iter().map(|(name, option)| (name.clone(), option.value.plain_json())).collect()
    }

    /// The card list, as the JSON of `show GAME cards`.
    pub fn cards(&self) -> Vec<serde_json::Value> {
        self.game.cards.kinds.values().map(|card| self.game.card_json(card)).collect()
    }

    /// The game's id.
    pub fn id(&self) -> &str {
        &self.game.about.id
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.game.about.name
    }

    /// The game in a line or two.
    pub fn summary(&self) -> &str {
        &self.game.about.summary
    }

    /// The fewest and the most that can play.
    pub fn player_range(&self) -> [usize; 2] {
        [self.game.about.fewest_players, self.game.about.most_players]
    }

    /// The name of each seat in play.
    pub fn seat_names(&self) -> &[String] {
        &self.game.about.seat_names
    }

    /// Looks at the pictures in the folders that these rules were read from. Rules from a save have none.
    pub(crate) fn gallery(&self) -> Gallery {
        Gallery::of(&self.game, &self.content, &self.content)
    }

    /// The same rules, from another table.
    pub(crate) fn starting_at(&self, start: State) -> Self {
        Self { start: start.into(), ..self.clone() }
    }

    /// Has this thread work out its dice and odds afresh, and pay fuel for them.
    pub(crate) fn forget_dice(&self) {
        self.with_runtime(Runtime::forget_dice);
    }

    /// Words things by the players' own names.
    pub(crate) fn wording(&self) -> Wording<'_> {
        self.start.wording(&self.game)
    }

    /// The game and flags by which a command loads these rules.
    pub fn arguments(&self) -> String {
        let (content, about) = (&self.content, &self.game.about);
        let shipped = content.game.path("mods/");
        let mods = content
            .mods
            .iter()
            .filter(|folder| !folder.is_lone_bot())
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

    pub(crate) fn read_in<T>(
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
        let mut runtime = idle.unwrap_or_else(|| Runtime::new(&self.book).into());
        let result = work(&mut runtime);
        keep(runtime);
        result
    }
}

/// As one word of a shell's command.
pub(crate) fn quoted(text: &str) -> String {
    if text.contains(|letter: char| !letter.is_alphanumeric() && !"-_./=,:".contains(letter)) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        text.to_owned()
    }
}

fn keep(runtime: Box<Runtime>) {
    IDLE_RUNTIMES.with_borrow_mut(|idle| {
        if idle.len() == KEPT_RUNTIMES {
            idle.remove(0);
        }
        idle.push(runtime);
    });
}
