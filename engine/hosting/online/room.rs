//! A table with its visitors, bots and clocks. Events are taken one at a time, so their order of arrival is the game's.
//!
//! Every time is measured from one moment of the caller's choosing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::bots::{Bots, Job, Thought};
use super::clocks::{Clocks, Due};
use super::edits::Edit;
use super::messages::{Links, Message, Request};
use super::visitors::{Role, Surroundings, Visitor, VisitorId};
use crate::definition::Gallery;
use crate::files::{Content, Problem, Problems};
use crate::flow::{Game, Refusal, Rules};
use crate::hosting::Table;
use crate::scene::Scene;

/// Each link has its own allowance, so that spectators cannot keep a player out.
const VISITORS_A_LINK: usize = 20;
/// How soon a timer that ran out during somebody's action is tried again.
const TIMER_RETRY: Duration = Duration::from_millis(200);
const STORAGE_RETRY: Duration = Duration::from_secs(1);

/// The pictures that some rules name, as they were found.
#[derive(Default, PartialEq)]
pub(crate) struct Pictures(pub Gallery);

/// What a room needs of the world.
pub(crate) trait Keeper {
    /// Stores a table that has changed. If this fails, the change does not count.
    fn keep(&mut self, before: &Table, after: &Table) -> Result<(), Problem>;

    /// Loads edited rules, which other tables may have loaded already.
    fn load(&self, content: &Content) -> Result<Rules, Problems>;

    /// The pictures for some rules, as their files are now.
    fn pictures(&self, rules: &Rules) -> Pictures;

    /// Tells whoever runs the table, who may see secrets.
    fn report(&mut self, problems: &Problems);
}

/// Why the bots or a clock cannot go on.
enum Stoppage {
    /// Any accepted input, or an edit, clears it.
    Rules(Problems),
    /// It is tried again until it clears.
    Storage { problem: Problem, retry_at: Duration },
}

enum Setback {
    Refused(Refusal),
    Unkept(Problem),
}

pub(crate) struct Room<K> {
    table: Table,
    pictures: Pictures,
    keeper: K,
    links: Links,
    /// How long a bot waits after something has happened.
    pace: Duration,
    is_seed_chosen: bool,
    visitors: BTreeMap<VisitorId, Visitor>,
    outbox: Vec<(VisitorId, Message)>,
    bots: Bots,
    clocks: Clocks,
    stoppage: Option<Stoppage>,
    /// Edited files that could not be taken up for want of storage.
    unkept_files: Option<Result<Content, Problems>>,
    now: Duration,
}

fn unkept(problem: &Problem) -> String {
    format!("the server cannot save the game ({}), so nothing has changed", problem.message)
}

impl<K: Keeper> Room<K> {
    pub fn new(table: Table, keeper: K, links: Links, pace: Duration, is_seed_chosen: bool) -> Self {
        Self {
            pictures: keeper.pictures(&table.game().rules),
            table,
            keeper,
            links,
            pace,
            is_seed_chosen,
            visitors: BTreeMap::new(),
            outbox: Vec::new(),
            bots: Bots::default(),
            clocks: Clocks::default(),
            stoppage: None,
            unkept_files: None,
            now: Duration::ZERO,
        }
    }

    pub fn game(&self) -> &Game {
        self.table.game()
    }

    pub fn has_visitor(&self, id: VisitorId) -> bool {
        self.visitors.contains_key(&id)
    }

    pub fn arrive(&mut self, id: VisitorId, role: Role) {
        if self.visitors.values().filter(|other| other.role == role).count() >= VISITORS_A_LINK {
            let reason =
                format!("This link is open in {VISITORS_A_LINK} places, which is its limit. Close one of them.");
            return self.outbox.push((id, Message::closed(reason)));
        }
        self.visitors.insert(id, Visitor::new(role));
        self.send_scene(id);
    }

    pub fn leave(&mut self, id: VisitorId) {
        self.visitors.remove(&id);
        if self.visitors.is_empty() {
            self.bots.call_off();
        }
    }

    pub fn request(&mut self, id: VisitorId, request: Request) {
        let number = if let Request::Answer { number, .. } = request { Some(number) } else { None };
        let reason = match self.grant(id, request) {
            Ok(()) => return self.outbox.push((id, Message::Accepted { number })),
            Err(Setback::Refused(Refusal::Illegal(reason))) => reason,
            Err(Setback::Refused(Refusal::Failed(problems))) => {
                self.table.failure(&problems, self.visitors.get(&id).is_some_and(|visitor| visitor.is_host))
            }
            Err(Setback::Unkept(problem)) => format!("{}. Try again once its disk has room", unkept(&problem)),
        };
        self.outbox.push((id, Message::Refused { number, reason }));
    }

    fn grant(&mut self, id: VisitorId, request: Request) -> Result<(), Setback> {
        let barred = || Setback::Refused(Refusal::Illegal("this link cannot do that now".into()));
        let visitor = self.visitors.get_mut(&id).ok_or_else(barred)?;
        let is_hot_seat = visitor.role == Role::HotSeat;
        match (request, visitor.seat, visitor.undo_seat(&self.table)) {
            (Request::Answer { number, choice }, Some(seat), _) => {
                self.change(|table| table.play(|game| game.answer_numbered(seat, number, &choice)))?;
            }
            (Request::Undo, _, Some(seat)) => self.change(|table| table.undo(seat))?,
            (Request::TakeBack, _, Some(seat)) => self.change(|table| table.ask_to_take_back(seat, is_hot_seat))?,
            (Request::Consent { agree }, Some(seat), _) => self.change(|table| table.consent(seat, agree))?,
            (Request::Sit { seat }, ..) if is_hot_seat && seat.is_none_or(|seat| self.table.seating.is_human(seat)) => {
                visitor.sit(seat, &self.table);
            }
            (Request::Host { key }, ..) if self.links.host.rsplit('/').next() == Some(&key) => visitor.is_host = true,
            (Request::Rules { rewind }, ..) if visitor.is_host => self.change(|table| table.settle_misfit(rewind))?,
            (Request::UndoEdit, ..) if visitor.is_host => self.change(Table::take_back_edit)?,
            (Request::Review { step }, ..) if self.table.game().outcome().is_some() => visitor.reviewing = Some(step),
            _ => return Err(barred()),
        }
        Ok(())
    }

    /// An answer that the table has moved past is dropped, and the bot is asked again.
    pub fn take_thought(&mut self, thought: Thought) {
        let Some(Thought { prompt, choice, .. }) = self.bots.finish(thought).filter(|_| self.may_bots_act()) else {
            return;
        };
        self.change_unasked(|table| {
            let choice = choice.map_err(Refusal::Failed)?;
            table.play(|game| game.answer_numbered(prompt.seat, prompt.number, &choice))
        });
    }

    /// Hears what the game's files are now.
    pub fn follow_files(&mut self, files: Result<Content, Problems>) {
        let edited = match &files {
            Ok(content) if !self.table.is_edited_by(content) => None,
            Ok(content) => Some(self.keeper.load(content)),
            Err(problems) => Some(Err(problems.clone())),
        };
        self.change_unasked(|table| table.follow_edit(edited));
        self.unkept_files = matches!(self.stoppage, Some(Stoppage::Storage { .. })).then_some(files);
        if let Edit::Failing(problems) = &self.table.edits.latest {
            self.keeper.report(problems);
        }
        let pictures = self.keeper.pictures(&self.game().rules);
        if pictures != self.pictures {
            self.change_scene(pictures);
        }
    }

    /// To be called after each event, and at each alarm. Gives what is to be sent, and to whom.
    pub fn settle(&mut self, now: Duration) -> Vec<(VisitorId, Message)> {
        self.now = now;
        let waited =
            self.stoppage.take_if(|stop| matches!(stop, Stoppage::Storage { retry_at, .. } if *retry_at <= now));
        if let Some(Stoppage::Storage { problem, .. }) = waited {
            self.retry_storage(problem);
        }
        self.keep_time();
        let stoppage = |is_host| match self.stoppage.as_ref()? {
            Stoppage::Rules(problems) => Some(self.table.failure(problems, is_host)),
            Stoppage::Storage { problem, .. } => {
                Some(format!("{}. Play goes on once its disk has room", unkept(problem)))
            }
        };
        let around =
            Surroundings { table: &self.table, clocks: &self.clocks, links: &self.links, stoppage: &stoppage, now };
        self.outbox.extend(self.visitors.iter_mut().filter_map(|(id, visitor)| Some((*id, visitor.update(around)?))));
        std::mem::take(&mut self.outbox)
    }

    /// A question for a bot, whose answer goes to [`take_thought`](Self::take_thought).
    pub fn next_job(&mut self) -> Option<Job> {
        self.may_bots_act().then(|| self.bots.next_job(&self.table, self.pace))?
    }

    /// When it next has something to do, if nothing else happens.
    pub fn next_alarm(&self) -> Option<Duration> {
        match self.stoppage {
            Some(Stoppage::Storage { retry_at, .. }) => Some(retry_at),
            Some(Stoppage::Rules(_)) => None,
            None => self.clocks.next_alarm(self.now).map(|alarm| alarm.max(self.now + TIMER_RETRY)),
        }
    }

    fn may_bots_act(&self) -> bool {
        let game = self.table.game();
        let is_racing = |seat| game.prompt(seat).is_some() && !game.is_resting(seat);
        let have_people_a_head_start = self.clocks.is_head_start(self.now)
            && game.is_between_actions()
            && self.table.seating.humans().any(is_racing);
        let is_taking_back = self.table.proposal.as_ref().is_some_and(|proposal| proposal.is_open());
        !self.visitors.is_empty() && self.stoppage.is_none() && !have_people_a_head_start && !is_taking_back
    }

    fn retry_storage(&mut self, problem: Problem) {
        if self.keeper.keep(&self.table, &self.table).is_err() {
            self.stoppage = Some(Stoppage::Storage { problem, retry_at: self.now + STORAGE_RETRY });
        } else if let Some(files) = self.unkept_files.take() {
            self.follow_files(files);
        }
    }

    fn keep_time(&mut self) {
        self.clocks.follow(&self.table, self.now);
        match self.clocks.due(self.now).filter(|_| self.stoppage.is_none()) {
            Some(Due::Timer) => self.change_unasked(|table| table.play(Game::expire_timer)),
            Some(Due::Question { seat }) => self.change_unasked(|table| table.play(|game| game.time_out(seat))),
            None => return,
        }
        self.clocks.follow(&self.table, self.now);
    }

    /// The change counts only once it is stored.
    fn change(&mut self, change: impl FnOnce(&mut Table) -> Result<(), Refusal>) -> Result<(), Setback> {
        let mut changed = self.table.clone();
        if let Err(refusal) = change(&mut changed) {
            if let Refusal::Failed(problems) = &refusal {
                self.keeper.report(problems);
            }
            return Err(Setback::Refused(refusal));
        }
        let has_moved = !Arc::ptr_eq(self.table.game(), changed.game());
        if (has_moved || changed.ledger != self.table.ledger)
            && let Err(problem) = self.keeper.keep(&self.table, &changed)
        {
            self.keeper.report(&problem.clone().into());
            return Err(Setback::Unkept(problem));
        }
        let before = std::mem::replace(&mut self.table, changed);
        if has_moved {
            self.stoppage = None;
        }
        if before.rewrites != self.table.rewrites {
            self.bots.call_off();
        }
        if !Arc::ptr_eq(&before.game().rules.game, &self.table.game().rules.game) {
            self.change_scene(self.keeper.pictures(&self.game().rules));
        }
        Ok(())
    }

    /// The same, where there is nobody to refuse, so that a failure stops the table.
    fn change_unasked(&mut self, change: impl FnOnce(&mut Table) -> Result<(), Refusal>) {
        match self.change(change) {
            Ok(()) | Err(Setback::Refused(Refusal::Illegal(_))) => {}
            Err(Setback::Refused(Refusal::Failed(problems))) => self.stoppage = Some(Stoppage::Rules(problems)),
            Err(Setback::Unkept(problem)) => {
                self.stoppage = Some(Stoppage::Storage { problem, retry_at: self.now + STORAGE_RETRY });
            }
        }
    }

    fn change_scene(&mut self, pictures: Pictures) {
        self.pictures = pictures;
        self.visitors.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| self.send_scene(id));
    }

    fn send_scene(&mut self, id: VisitorId) {
        self.visitors.entry(id).and_modify(Visitor::forget_state);
        self.outbox.push((id, Message::Scene(self.scene().into())));
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::of_rules(self.game().rules(), &self.pictures.0);
        for (seat, player) in scene.seats.iter_mut().zip(self.table.seating.players()) {
            seat.player.clone_from(player);
        }
        (scene.is_seed_chosen, scene.allows_take_backs) = (self.is_seed_chosen, self.table.allows_take_backs);
        scene
    }
}
