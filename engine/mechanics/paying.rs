//! The ways in which a stock of resources can meet a cost.

use super::choose::MOST_CHOICES;
use super::play::{Fallible, Play};
use crate::definition::{Amounts, Counts, ResourceSet};

/// So many units, each from among some resources.
type Need = (ResourceSet, i64);

/// A cost, with what may stand in for each of its parts.
pub(super) struct Bill {
    needs: Vec<Need>,
}

impl Bill {
    pub fn new(cost: &Amounts, wild: ResourceSet) -> Self {
        let exact = cost.counts.iter().enumerate().map(|(place, count)| (1 << place, *count));
        let needs = exact.chain(cost.open.iter().copied()).filter(|(_, count)| *count > 0);
        Self { needs: needs.map(|(among, count)| (among | wild, count)).collect() }
    }

    fn total(&self) -> i64 {
        self.needs.iter().map(|(_, count)| count).sum()
    }

    /// How many of its units the stock can pay at best. Units are handed from one need to another while that helps.
    fn most_paid(&self, stock: &[i64]) -> i64 {
        let (mut left, mut paid) = (Counts::from_slice(stock), 0);
        let mut given = vec![Counts::from_elem(0, stock.len()); self.needs.len()];
        for (need, (_, count)) in self.needs.iter().enumerate() {
            let mut owed = *count;
            while owed > 0 {
                let found = self.find(need, owed, &mut left, &mut given, &mut 0);
                if found == 0 {
                    break;
                }
                (owed, paid) = (owed - found, paid + found);
            }
        }
        paid
    }

    /// Finds up to `most` units for a need: in the stock, or with another need that can do with others.
    fn find(&self, need: usize, most: i64, left: &mut Counts, given: &mut [Counts], tried: &mut ResourceSet) -> i64 {
        let untried = self.needs[need].0 & !*tried;
        let resources = (0..left.len()).filter(|resource| untried >> resource & 1 == 1);
        *tried |= untried;
        if let Some(resource) = resources.clone().find(|resource| left[*resource] > 0) {
            let found = most.min(left[resource]);
            left[resource] -= found;
            given[need][resource] += found;
            return found;
        }
        for (resource, other) in
            resources.flat_map(|resource| (0..self.needs.len()).map(move |other| (resource, other)))
        {
            let held = given[other][resource].min(most);
            let found = if held > 0 { self.find(other, held, left, given, tried) } else { 0 };
            if found > 0 {
                given[other][resource] -= found;
                given[need][resource] += found;
                return found;
            }
        }
        0
    }

    pub fn is_met_by(&self, stock: &[i64]) -> bool {
        self.most_paid(stock) == self.total()
    }

    /// Up to `wanted` different payments, those with the most of the first resources first.
    pub fn payments(&self, play: &mut Play, stock: &[i64], wanted: usize) -> Fallible<Vec<Counts>> {
        let mut found = Vec::new();
        if self.is_met_by(stock) {
            self.extend(play, &mut Counts::from_elem(0, stock.len()), 0, stock, wanted, &mut found)?;
        }
        match found.len() > MOST_CHOICES {
            true => Err(format!("there are more than {MOST_CHOICES} ways to pay this: ask for it in parts").into()),
            false => Ok(found),
        }
    }

    /// Tries each amount of the next resource with which the part chosen so far can all be used, and be made whole.
    fn extend(
        &self,
        play: &mut Play,
        part: &mut Counts,
        next: usize,
        stock: &[i64],
        wanted: usize,
        found: &mut Vec<Counts>,
    ) -> Fallible<()> {
        if next == stock.len() {
            found.push(part.clone());
            return Ok(());
        }
        let spent: i64 = part.iter().sum();
        part[next] = stock[next];
        let most = self.most_paid(part) - spent;
        for amount in (0..=most).rev() {
            play.meter.pay(8 + stock.len() * self.needs.len())?;
            part[next] = amount;
            let with_the_rest: Counts = part[..=next].iter().chain(&stock[next + 1..]).copied().collect();
            if found.len() >= wanted || !self.is_met_by(&with_the_rest) {
                break;
            }
            self.extend(play, part, next + 1, stock, wanted, found)?;
        }
        part[next] = 0;
        Ok(())
    }
}
