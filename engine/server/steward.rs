//! Looks after one table while people are at it: brings its room each event and the time, and carries out what comes of it.
//!
//! A table has no thread of its own. Each piece of its work borrows one.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::sync::mpsc::{self, Sender, UnboundedReceiver, UnboundedSender};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::hall::Hall;
use super::limits::{self, IDLE};
use super::record::Record;
use super::store::Store;
use crate::Problems;
use crate::hosting::online::{Job, Message, Request, Role, Room, Thought, VisitorId};

pub(super) type Inbox = UnboundedSender<TableEvent>;

pub(super) enum TableEvent {
    /// With where its messages go.
    Arrive(VisitorId, Role, Sender<String>),
    Leave(VisitorId),
    Request(VisitorId, Request),
    Thought(Box<Thought>),
    FilesChanged,
}

struct Steward {
    hall: Arc<Hall>,
    record: Arc<Record>,
    room: Room<Store>,
    outboxes: BTreeMap<VisitorId, Sender<String>>,
    /// The room's times are measured from here.
    woken_at: Instant,
}

pub(super) fn to_text(message: &Message) -> String {
    serde_json::to_string(message).expect("plain data")
}

/// Does slow work on another thread, once one of those set aside for its kind is free. `None` if it panicked.
pub(super) async fn in_turn<T: Send + 'static>(
    turns: &Semaphore,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let _turn = turns.acquire().await;
    tokio::task::spawn_blocking(work).await.ok()
}

pub(super) fn wake(hall: Arc<Hall>, record: Arc<Record>) -> Inbox {
    let (inbox, mut events) = mpsc::unbounded_channel();
    let own_inbox = inbox.clone();
    tokio::spawn(async move {
        let (own_hall, own_record) = (hall.clone(), record.clone());
        match in_turn(&hall.capacity.tables, || Steward::open(own_hall, own_record)).await {
            Some(Ok(steward)) => drop(steward.run(&own_inbox, &mut events).await),
            Some(Err(problems)) => turn_away(&hall, &record, &problems, events),
            None => {}
        }
        hall.shelf.keep_unused(0);
        limits::give_back_memory();
    });
    inbox
}

fn turn_away(hall: &Hall, record: &Record, problems: &Problems, mut events: UnboundedReceiver<TableEvent>) {
    super::report(problems);
    hall.put_away(record, || true);
    let reason = match record.saved_at() {
        Some(_) => "This table's save cannot be opened. The server's terminal says why.",
        None => "This table has been deleted from the server.",
    };
    while let Ok(event) = events.try_recv() {
        if let TableEvent::Arrive(_, _, outbox) = event {
            let _ = outbox.try_send(to_text(&Message::closed(reason)));
        }
    }
}

async fn think(hall: Arc<Hall>, job: Job, inbox: Inbox) {
    let not_before = Instant::now() + job.pause;
    if let Some(thought) = in_turn(&hall.capacity.bots, || job.think()).await {
        sleep_until(not_before).await;
        let _ = inbox.send(TableEvent::Thought(thought.into()));
    }
}

impl Steward {
    fn open(hall: Arc<Hall>, record: Arc<Record>) -> Result<Box<Self>, Problems> {
        let (store, table) = Store::open(&record, &hall)?;
        let room = Room::new(table, store, record.links(), Duration::from_millis(record.pace), record.is_seed_chosen);
        let mut steward = Box::new(Self { hall, record, room, outboxes: BTreeMap::new(), woken_at: Instant::now() });
        steward.take(TableEvent::FilesChanged);
        Ok(steward)
    }

    async fn run(mut self: Box<Self>, inbox: &Inbox, events: &mut UnboundedReceiver<TableEvent>) -> Option<()> {
        let (hall, mut last_visited) = (self.hall.clone(), Instant::now());
        loop {
            let look_round_at = Instant::now() + IDLE;
            let alarm = self.room.next_alarm().map(|alarm| self.woken_at + alarm).filter(|at| *at < look_round_at);
            let event = timeout_at(alarm.unwrap_or(look_round_at), events.recv()).await.ok().flatten();
            if !self.outboxes.is_empty() {
                last_visited = Instant::now();
            } else if event.is_none()
                && last_visited.elapsed() >= IDLE
                && hall.put_away(&self.record, || events.is_empty())
            {
                return Some(());
            }
            if event.is_none() && alarm.is_none() {
                continue;
            }
            let work = move || {
                event.into_iter().for_each(|event| self.take(event));
                self.deliver();
                (self.room.next_job(), self)
            };
            let job;
            (job, self) = in_turn(&hall.capacity.tables, work).await?;
            if let Some(job) = job {
                tokio::spawn(think(hall.clone(), job, inbox.clone()));
            }
        }
    }

    fn take(&mut self, event: TableEvent) {
        match event {
            TableEvent::Arrive(id, role, outbox) => {
                self.outboxes.insert(id, outbox);
                self.room.arrive(id, role);
            }
            TableEvent::Leave(id) => self.room.leave(id),
            TableEvent::Request(id, request) => self.room.request(id, request),
            TableEvent::Thought(thought) => self.room.take_thought(*thought),
            TableEvent::FilesChanged => {
                let (played, folder) = (self.room.game().rules().content(), self.record.game_folder.as_deref());
                if let Some(served) =
                    self.hall.catalogue.serving(played, folder).filter(|served| served.can_be_edited())
                {
                    self.room.follow_files(served.files_for(played));
                }
            }
        }
    }

    /// A visitor that has fallen too far behind is dropped, and starts afresh when it reconnects.
    fn deliver(&mut self) {
        for (id, message) in self.room.settle(self.woken_at.elapsed()) {
            if self.outboxes.get(&id).is_none_or(|outbox| outbox.try_send(to_text(&message)).is_err()) {
                self.room.leave(id);
            }
        }
        self.outboxes.retain(|id, _| self.room.has_visitor(*id));
    }
}
