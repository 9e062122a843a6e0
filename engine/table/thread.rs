//! One table's thread. Events are taken one at a time, so their order of arrival is the game's.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use serde_json::json;

use super::audience::Visitor;
use super::bots::{Bots, Thought};
use super::clocks::{Clocks, Due};
use super::hall::Hall;
use super::limits::{CONNECTIONS_A_LINK, IDLE};
use super::reload::Edit;
use super::socket::Request;
use super::store::{Record, Role};
use crate::files::Problems;
use crate::flow::{Game, Refusal};

/// How soon a timer that ran out during somebody's action is tried again.
const RETRY: Duration = Duration::from_millis(200);

pub(super) enum Event {
    Arrive(u64, Visitor),
    Leave(u64),
    Request(u64, Request),
    Thought(Box<Thought>),
    FilesChanged,
}

pub(super) struct Table {
    pub record: Arc<Record>,
    pub game: Game,
    /// Why the bots or the timer cannot go on. Any accepted input, or an edit, clears it.
    pub stoppage: Option<Problems>,
    pub edit: Edit,
    pub clocks: Clocks,
}

struct Room {
    hall: Arc<Hall>,
    table: Table,
    visitors: BTreeMap<u64, Visitor>,
    bots: Bots,
}

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    std::thread::Builder::new().stack_size(crate::language::THREAD_STACK).spawn(work).map(drop)
}

pub(super) fn wake(hall: Arc<Hall>, record: Arc<Record>, first: Event) -> std::io::Result<Sender<Event>> {
    let (sender, events) = mpsc::channel();
    let bots = Bots::start(sender.clone())?;
    let _ = sender.send(first);
    spawn(move || match record.save().and_then(|save| save.resume()) {
        Ok(game) => {
            let table = Table { record, game, stoppage: None, edit: Edit::default(), clocks: Clocks::default() };
            Room { hall, table, visitors: BTreeMap::new(), bots }.run(&events);
        }
        Err(problems) => {
            super::report(problems);
            hall.put_away(&record, || true);
            for event in events.try_iter() {
                if let Event::Arrive(_, mut visitor) = event {
                    visitor.send(&json!({ "type": "closed", "reason": "This table's save cannot be opened. The server's terminal says why." }));
                }
            }
        }
    })?;
    Ok(sender)
}

impl Table {
    /// The change counts only once it is on disk.
    pub fn change(&mut self, change: impl FnOnce(&mut Game) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut changed = self.game.clone();
        change(&mut changed)
            .and_then(|()| self.record.keep(&changed).map_err(|problem| Refusal::Failed(problem.into())))
            .inspect_err(|refusal| {
                if let Refusal::Failed(problems) = refusal {
                    super::report(problems);
                }
            })?;
        (self.game, self.stoppage) = (changed, None);
        Ok(())
    }

    /// An error may name secrets, so only a host who has no human rival is given its words.
    pub fn failure(&self, problems: &Problems, is_host: bool) -> String {
        if is_host && self.record.humans().count() < 2 {
            return problems.to_string();
        }
        let place = problems
            .iter()
            .find(|problem| problem.line > 0)
            .map(|problem| format!("the rules failed at {}:{}", problem.file, problem.line));
        format!(
            "{}, and nothing has changed. The server's terminal says why",
            place.unwrap_or_else(|| "the game could not go on".into())
        )
    }

    /// Whether bots are to leave the people their head start.
    pub fn holds_bots_back(&self) -> bool {
        let is_racing = |seat| self.game.prompt(seat).is_some() && !self.game.is_resting(seat);
        self.clocks.is_head_start(Instant::now())
            && self.game.is_between_actions()
            && self.record.humans().any(is_racing)
    }

    fn keep_time(&mut self) {
        self.clocks.follow(&self.game, &self.record, Instant::now());
        let changed = match self.clocks.due(Instant::now()).filter(|_| self.stoppage.is_none()) {
            Some(Due::Timer) => self.change(Game::expire_timer),
            Some(Due::Question { seat }) => self.change(|game| game.time_out(seat)),
            None => return,
        };
        if let Err(Refusal::Failed(problems)) = changed {
            self.stoppage = Some(problems);
        }
        self.clocks.follow(&self.game, &self.record, Instant::now());
    }
}

impl Room {
    fn run(mut self, events: &Receiver<Event>) {
        self.handle(Event::FilesChanged);
        let mut last_visited = Instant::now();
        loop {
            let now = Instant::now();
            let until_alarm = self.table.clocks.next_alarm(now).map(|alarm| alarm.duration_since(now).max(RETRY));
            let mut event = events.recv_timeout(until_alarm.unwrap_or(IDLE).min(IDLE)).ok();
            if !self.visitors.is_empty() {
                last_visited = Instant::now();
            } else if event.is_none()
                && last_visited.elapsed() >= IDLE
                && self.hall.put_away(&self.table.record, || {
                    event = events.try_recv().ok();
                    event.is_none()
                })
            {
                return;
            }
            event.into_iter().for_each(|event| self.handle(event));
            self.table.keep_time();
            self.visitors.values_mut().for_each(|visitor| visitor.update(&self.table));
            self.visitors.retain(|_, visitor| !visitor.is_lost);
            if !self.visitors.is_empty() && self.table.stoppage.is_none() && !self.table.holds_bots_back() {
                self.bots.prompt(&self.table);
            }
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            // Each link has its own allowance, so that spectators cannot keep a player out.
            Event::Arrive(_, mut visitor)
                if self.visitors.values().filter(|other| other.role == visitor.role).count() >= CONNECTIONS_A_LINK =>
            {
                visitor.send(&json!({ "type": "closed", "reason": format!("This link is open in {CONNECTIONS_A_LINK} places, which is its limit.") }));
            }
            Event::Arrive(id, mut visitor) => {
                visitor.show(&super::scene::scene(&self.table));
                self.visitors.insert(id, visitor);
            }
            Event::Leave(id) => drop(self.visitors.remove(&id)),
            Event::Request(id, request) => {
                let Some(mut visitor) = self.visitors.remove(&id) else { return };
                let number = if let Request::Answer { number, .. } = request { Some(number) } else { None };
                let reply = match self.grant(&mut visitor, request) {
                    Ok(()) => json!({ "type": "accepted", "number": number }),
                    Err(Refusal::Illegal(reason)) => json!({ "type": "refused", "number": number, "reason": reason }),
                    Err(Refusal::Failed(problems)) => {
                        json!({ "type": "refused", "number": number, "reason": self.table.failure(&problems, visitor.is_host) })
                    }
                };
                visitor.send(&reply);
                self.visitors.insert(id, visitor);
            }
            Event::Thought(thought) => self.bots.act(&mut self.table, *thought),
            Event::FilesChanged => {
                if self.table.reload(&self.hall.catalogue) {
                    self.send_scene();
                }
            }
        }
    }

    fn send_scene(&mut self) {
        let scene = super::scene::scene(&self.table);
        self.visitors.values_mut().for_each(|visitor| visitor.show(&scene));
    }

    fn grant(&mut self, visitor: &mut Visitor, request: Request) -> Result<(), Refusal> {
        let record = &self.table.record;
        match (request, visitor.seat) {
            (Request::Answer { number, choice }, Some(seat)) => {
                self.table.change(|game| game.answer_numbered(seat, number, &choice))?
            }
            (Request::Undo, Some(seat)) => self.table.change(|game| game.undo(seat))?,
            (Request::Sit { seat }, _)
                if visitor.role == Role::HotSeat
                    && seat.is_none_or(|seat| record.humans().any(|human| human == seat)) =>
            {
                visitor.seat = seat
            }
            (Request::Host { key }, _) if key == record.host_key => visitor.is_host = true,
            (Request::Rules { rewind }, _) if visitor.is_host => {
                self.table.settle_edit(rewind)?;
                visitor.show(&super::scene::scene(&self.table));
                self.send_scene();
            }
            (Request::Review { step }, _) if self.table.game.outcome().is_some() => visitor.reviewing = Some(step),
            _ => return Err(Refusal::Illegal("this link cannot do that now".into())),
        }
        Ok(())
    }
}
