//! The cheapest ways from a cell, on the terms that a script gives.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::names::NameKind;
use super::offer::{typed, unknown_key};
use super::parameters::{Several, Taken};
use super::play::{Fallible, Play};
use super::properties::{self, Meaning};
use crate::value::{Cell, Function, Holder, Key, Map, Text, Value};

pub(super) const TERMS: [&str; 6] = ["cost", "crossing", "avoid", "stop_at", "pass_only", "one_step"];

/// What moving costs, and where it is barred or must end.
#[derive(Default)]
pub(super) struct RouteTerms<'v> {
    cost: Cost<'v>,
    /// Each feature that counts, and what it adds; `None` bars the way.
    crossing: SmallVec<[(usize, Option<i64>); 4]>,
    avoid: Option<&'v Value>,
    stop_at: Option<&'v Value>,
    pass_only: Option<&'v Value>,
    allows_one_step: bool,
}

#[derive(Default)]
enum Cost<'v> {
    #[default]
    One,
    Fixed(i64),
    Property(Meaning),
    Script(&'v Function),
}

/// What is known of one cell of the board.
#[derive(Clone, Copy, Default)]
struct CellVisit {
    cost: Option<i64>,
    /// The place on the board of the cell that it is best entered from.
    came_from: u32,
    is_settled: bool,
    is_avoided: bool,
    is_stop: bool,
    is_pass_only: bool,
    /// A closure has been asked whether to avoid it.
    is_judged: bool,
}

pub(super) struct Routes {
    start: Cell,
    /// The board's first cell.
    first: usize,
    visits: Vec<CellVisit>,
}

impl<'v> RouteTerms<'v> {
    pub fn read(play: &Play, given: &'v Map) -> Fallible<Self> {
        let mut terms = Self::default();
        given.try_each(|key, value| {
            let is_place =
                value.as_list().is_some() || value.as_function().is_some() || matches!(value, Value::Cell(_));
            let places = || typed(value, is_place, key, "a list of cells, or a closure");
            match key.key() {
                Some(Key::Cost) => terms.cost = Cost::read(play, value)?,
                Some(Key::Crossing) => terms.read_crossing(play, value, key)?,
                Some(Key::Avoid) => terms.avoid = places()?,
                Some(Key::StopAt) => terms.stop_at = places()?,
                Some(Key::PassOnly) => terms.pass_only = places()?,
                Some(Key::OneStep) => {
                    terms.allows_one_step =
                        typed(value, value.as_flag().is_some(), key, "true or false")? == Some(&Value::True)
                }
                _ => return Err(unknown_key("a move", key, &TERMS)),
            }
            Ok(())
        })?;
        Ok(terms)
    }

    fn read_crossing(&mut self, play: &Play, value: &Value, key: &Text) -> Fallible<()> {
        let features = typed(value, value.as_map().is_some(), key, "a map such as #{ river: 2 }")?;
        let Some(features) = features.and_then(Value::as_map) else { return Ok(()) };
        features.try_each(|feature, added| {
            let added = match added {
                Value::Number(added) => Some(*added),
                other => points(other)?,
            };
            self.crossing.push((play.book().names(NameKind::Feature).find(feature.as_value())?, added));
            Ok(())
        })
    }

    /// `None` if the step cannot be made.
    #[inline]
    fn price(&self, play: &mut Play, from: Cell, to: Cell) -> Fallible<Option<i64>> {
        let mut cheapest: Option<Option<i64>> = None;
        for feature in play.game().boards.features_between(from, to) {
            if let Some((_, added)) = self.crossing.iter().find(|(own, _)| *own == feature) {
                cheapest = Some(cheapest.flatten().into_iter().chain(*added).min());
            }
        }
        let Some(added) = cheapest.unwrap_or(Some(0)) else { return Ok(None) };
        let entering = match self.cost {
            Cost::One => Some(1),
            Cost::Fixed(cost) => Some(cost),
            Cost::Property(Meaning::CellField(field)) => points(&play.game().boards.fields[field][to.index()])?,
            Cost::Property(meaning) => points(&properties::get(play, Holder::Cell(to), meaning)?)?,
            Cost::Script(cost) => points(&play.call(cost, &mut [from.into(), to.into()])?)?,
        };
        Ok(entering.map(|cost| cost.saturating_add(added).max(0)))
    }
}

impl<'v> Cost<'v> {
    fn read(play: &Play, value: &'v Value) -> Fallible<Self> {
        match value.as_function() {
            Some(function) => Ok(Self::Script(function)),
            None if value.is_text() => Ok(Self::Property(properties::find(play, Holder::Cell(Cell::at(0)), value)?)),
            None => Ok(points(value)?.map_or(Self::One, Self::Fixed)),
        }
    }
}

#[inline]
fn points(value: &Value) -> Fallible<Option<i64>> {
    match value {
        Value::Number(points @ 0..) => Ok(Some(*points)),
        Value::Nothing => Ok(None),
        Value::Number(points) => Err(format!("a step cannot cost {points}").into()),
        other => Err(format!("a cost must be a number, or () where there is no way, not {}", other.kind()).into()),
    }
}

/// What a closure says of a cell, or of two.
pub(super) fn holds(play: &mut Play, test: &Function, cells: &mut [Value]) -> Fallible<bool> {
    let answer = play.call(test, cells)?;
    Ok(answer.as_flag().ok_or_else(|| format!("this closure must give true or false, not {}", answer.kind()))?)
}

impl Routes {
    /// Looks no further than `most` points, or than it must to find the way to `goal`.
    pub fn find(play: &mut Play, start: Cell, most: i64, terms: &RouteTerms, goal: Option<Cell>) -> Fallible<Self> {
        let boards = &play.game().boards;
        let cells = &boards.of(start).cells;
        play.meter.pay(16 + cells.len() / 8)?;
        let mut routes = Self { start, first: cells.start, visits: vec![CellVisit::default(); cells.len()] };
        routes.mark(play, terms.avoid, |visit| visit.is_avoided = true)?;
        routes.mark(play, terms.stop_at, |visit| visit.is_stop = true)?;
        routes.visit(start).cost = Some(0);
        let mut waiting = BinaryHeap::with_capacity(32);
        waiting.push(Reverse((0, start)));
        while let Some(Reverse((spent, from))) = waiting.pop() {
            if std::mem::replace(&mut routes.visit(from).is_settled, true) {
                continue;
            }
            if Some(from) == goal {
                break;
            }
            if spent > most && from != start || routes.must_stop(play, terms, from)? {
                continue;
            }
            play.meter.pay(4 + 2 * boards.neighbours[from.index()].len())?;
            for &to in &boards.neighbours[from.index()] {
                if routes.visit(to).is_settled || routes.must_avoid(play, terms, to)? {
                    continue;
                }
                let Some(total) = terms.price(play, from, to)?.map(|price| price.saturating_add(spent)) else {
                    continue;
                };
                let is_affordable = total <= most || terms.allows_one_step && from == start;
                let came_from = (from.index() - routes.first) as u32;
                let visit = routes.visit(to);
                if is_affordable && visit.cost.is_none_or(|known| total < known) {
                    (visit.cost, visit.came_from) = (Some(total), came_from);
                    waiting.push(Reverse((total, to)));
                }
            }
        }
        routes.mark(play, terms.pass_only, |visit| visit.is_pass_only = true)?;
        if let Some(test) = terms.pass_only.and_then(Value::as_function) {
            for cell in routes.reached().collect::<Vec<_>>() {
                routes.visit(cell).is_pass_only = holds(play, test, &mut [cell.into()])?;
            }
        }
        Ok(routes)
    }

    #[inline]
    fn visit(&mut self, cell: Cell) -> &mut CellVisit {
        &mut self.visits[cell.index() - self.first]
    }

    /// A closure is left to be asked later, and only of the cells that matter.
    fn mark(&mut self, play: &mut Play, cells: Option<&Value>, mark: impl Fn(&mut CellVisit)) -> Fallible<()> {
        let Some(cells) = cells.filter(|cells| cells.as_function().is_none()) else { return Ok(()) };
        for cell in Several::<Cell>::take(play, cells)? {
            self.visits.get_mut(cell.index().wrapping_sub(self.first)).map(&mark);
        }
        Ok(())
    }

    #[inline]
    fn must_stop(&mut self, play: &mut Play, terms: &RouteTerms, cell: Cell) -> Fallible<bool> {
        match terms.stop_at.and_then(Value::as_function) {
            _ if cell == self.start => Ok(false),
            Some(test) => holds(play, test, &mut [cell.into()]),
            None => Ok(self.visit(cell).is_stop),
        }
    }

    #[inline]
    fn must_avoid(&mut self, play: &mut Play, terms: &RouteTerms, cell: Cell) -> Fallible<bool> {
        let visit = self.visit(cell);
        if let Some(test) = terms.avoid.and_then(Value::as_function).filter(|_| !visit.is_judged) {
            (visit.is_judged, visit.is_avoided) = (true, holds(play, test, &mut [cell.into()])?);
        }
        Ok(visit.is_avoided)
    }

    pub fn cost(&self, cell: Cell) -> Option<i64> {
        self.visits.get(cell.index().wrapping_sub(self.first))?.cost
    }

    /// Of a cell that has been reached.
    pub fn can_end_in(&self, cell: Cell) -> bool {
        !self.visits[cell.index() - self.first].is_pass_only
    }

    /// Those that a move can end in, in the board's order, without the start.
    pub fn reached(&self) -> impl Iterator<Item = Cell> {
        let cells =
            self.visits.iter().zip(self.first..).filter(|(visit, _)| visit.cost.is_some() && !visit.is_pass_only);
        cells.map(|(_, cell)| Cell::at(cell)).filter(|cell| *cell != self.start)
    }

    /// The cells entered on the way to one that has been reached.
    pub fn path_to(&self, end: Cell) -> Vec<Cell> {
        let before =
            |cell: &Cell| Some(Cell::at(self.first + self.visits[cell.index() - self.first].came_from as usize));
        let mut path: Vec<Cell> =
            std::iter::successors(Some(end), before).take_while(|cell| *cell != self.start).collect();
        path.reverse();
        path
    }
}
