//! Gaining and paying resources.

use std::ops::{Add, Sub};

use crate::definition::{Amounts, Counts, Shape, Type};
use crate::mechanics::choose::{self, MOST_CHOICES, QuestionSettings};
use crate::mechanics::declaration::{Declaration, declare};
use crate::mechanics::parameters::{GameArgument, PropertyName, Sum};
use crate::mechanics::paying::Bill;
use crate::mechanics::play::{Fallible, Fault, Play};
use crate::mechanics::properties::{self, Meaning};
use crate::value::{Holder, Key, List, Text, Value};

/// A holder's value that counts resources, and some amounts in its terms.
struct Account<'a> {
    holder: Holder,
    slot: usize,
    shape: &'a Shape,
    stock: Counts,
    amounts: Amounts,
}

pub(super) fn declarations() -> Vec<Declaration> {
    declare!(
        /// Adds amounts, given as a map or as text such as `"2 wood"`, to a holder's [resources](resources.md).
        #[script(function, Writes, since = 2)]
        fn gain(play: &mut Play, holder: Holder, amounts: Sum) -> Fallible<()> {
            Account::open(play, holder, None, amounts)?.gain(play)
        }

        #[script(function, Writes, since = 2)]
        fn gain(play: &mut Play, holder: Holder, stock: PropertyName, amounts: Sum) -> Fallible<()> {
            Account::open(play, holder, Some(stock), amounts)?.gain(play)
        }

        /// Whether there is any way to pay.
        #[script(function, Reads, since = 2)]
        fn can_pay(play: &mut Play, holder: Holder, cost: Sum) -> Fallible<bool> {
            Ok(Account::open(play, holder, None, cost)?.can_pay())
        }

        #[script(function, Reads, since = 2)]
        fn can_pay(play: &mut Play, holder: Holder, stock: PropertyName, cost: Sum) -> Fallible<bool> {
            Ok(Account::open(play, holder, Some(stock), cost)?.can_pay())
        }

        /// Pays, sparing what is wild. It is an error if that leaves a choice.
        #[script(function, Writes, since = 2)]
        fn pay(play: &mut Play, holder: Holder, cost: Sum) -> Fallible<()> {
            Account::open(play, holder, None, cost)?.pay(play)
        }

        #[script(function, Writes, since = 2)]
        fn pay(play: &mut Play, holder: Holder, stock: PropertyName, cost: Sum) -> Fallible<()> {
            Account::open(play, holder, Some(stock), cost)?.pay(play)
        }

        /// Every different way to pay, as maps.
        #[script(function, Reads, since = 2)]
        fn payments(play: &mut Play, holder: Holder, cost: Sum) -> Fallible<List> {
            let account = Account::open(play, holder, None, cost)?;
            let payments = account.bill().payments(play, &account.stock, MOST_CHOICES + 1)?;
            Ok(payments
                .into_iter()
                .map(|paid| Amounts::exactly(paid).to_value(&account.shape.resources, false))
                .collect())
        }

        /// Asks which way to pay, pays it, and gives it.
        #[script(function, Asks, since = 2, gives = "map")]
        fn choose_payment(play: &mut Play, holder: Holder, text: Text, cost: Sum) -> Fallible<Value> {
            Account::open(play, holder, None, cost)?.ask(play, &text, QuestionSettings::default())
        }

        #[script(function, Asks, since = 2, gives = "map")]
        fn choose_payment(
            play: &mut Play,
            holder: Holder,
            text: Text,
            cost: Sum,
            settings: QuestionSettings,
        ) -> Fallible<Value> {
            Account::open(play, holder, None, cost)?.ask(play, &text, settings)
        }

        /// A cost less some amounts, with no count below 0.
        #[script(function, Reads, since = 2, gives = "map")]
        fn discounted(play: &mut Play, cost: Sum, less: Sum) -> Fallible<Value> {
            play.meter.pay(32 + 4 * (cost.0.weight() + less.0.weight()))?;
            let (shape, cost) = play.game().read_amounts(cost.0)?;
            let less = Amounts::read(less.0, &shape.resources)?;
            Ok(cost.discounted(&less)?.to_value(&shape.resources, true))
        }

        /// The names that the game's `resources` lists.
        #[script(property, Reads, since = 2)]
        fn resources(play: &mut Play, _game: GameArgument) -> Fallible<List> {
            play.meter.pay(8 * play.game().about.resources.len())?;
            Ok(play.game().about.resources.iter().map(|name| Value::from(name.as_str())).collect())
        }

        /// Amounts in words: `2 wood, 1 stone`, or `nothing`.
        #[script(function, Reads, since = 2)]
        fn amounts(play: &mut Play, amounts: Sum) -> Fallible<Text> {
            play.meter.pay(32 + amounts.0.weight())?;
            let (shape, amounts) = play.game().read_amounts(amounts.0)?;
            Ok(in_words(&amounts, shape).into())
        }
    )
}

fn in_words(amounts: &Amounts, shape: &Shape) -> String {
    Some(amounts.words(&shape.resources)).filter(|words| !words.is_empty()).unwrap_or_else(|| "nothing".into())
}

impl<'a> Account<'a> {
    /// With no name, it is the holder's first value that counts all of these resources.
    fn open(play: &mut Play<'a>, holder: Holder, name: Option<PropertyName>, Sum(given): Sum) -> Fallible<Self> {
        play.meter.pay(32 + 4 * given.weight())?;
        let named = name.map(|name| properties::find(play, holder, name.0)).transpose()?;
        let is_meant =
            |slot| named.is_none_or(|meaning| matches!(meaning, Meaning::Stored { slot: own } if own == slot));
        let mut first_fault = None;
        for (slot, value) in play.game().values(play.reader().class(holder)?).values().enumerate() {
            if value.shape.kind != Type::Resources || value.derived || !is_meant(slot) {
                continue;
            }
            match Amounts::read(given, &value.shape.resources) {
                Ok(amounts) => {
                    let stock = Amounts::read(play.reader().stored(holder, slot)?, &value.shape.resources)?.counts;
                    return Ok(Self { holder, slot, shape: &value.shape, stock, amounts });
                }
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        let lacking = || match name {
            Some(name) => format!("`{}` is not a stored value of type \"resources\"", name.0.plain()),
            None => format!("{} has no value of type \"resources\"", Value::from(holder).kind()),
        };
        Err(first_fault.unwrap_or_else(lacking).into())
    }

    fn bill(&self) -> Bill {
        Bill::new(&self.amounts, self.shape.wild)
    }

    fn has_as_written(&self) -> bool {
        self.amounts.open.is_empty() && self.amounts.counts.iter().zip(&self.stock).all(|(owed, held)| owed <= held)
    }

    fn can_pay(&self) -> bool {
        let has_other_ways = self.shape.wild != 0 || !self.amounts.open.is_empty();
        self.has_as_written() || has_other_ways && self.bill().is_met_by(&self.stock)
    }

    fn gain(&self, play: &mut Play) -> Fallible<()> {
        if !self.amounts.open.is_empty() {
            return Err("what is gained cannot leave a choice: ask which with `choose`".into());
        }
        self.change(play, &self.amounts.counts, 1)
    }

    /// What is named is spent first, and a wild resource only if nothing else will do.
    fn pay(&self, play: &mut Play) -> Fallible<()> {
        if self.has_as_written() {
            return self.change(play, &self.amounts.counts, -1);
        }
        let combined = |one: &[i64], other: &[i64], how: fn(i64, i64) -> i64| -> Counts {
            one.iter().zip(other).map(|(one, other)| how(*one, *other)).collect()
        };
        let named = combined(&self.amounts.counts, &self.stock, i64::min);
        let (left, owed) = (combined(&self.stock, &named, i64::sub), combined(&self.amounts.counts, &named, i64::sub));
        let rest = Amounts { counts: owed, open: self.amounts.open.clone() };
        let is_tame = |resource: usize| self.shape.wild >> resource & 1 == 0;
        let tame: Counts =
            left.iter().enumerate().map(|(resource, count)| if is_tame(resource) { *count } else { 0 }).collect();
        let bill = Bill::new(&rest, self.shape.wild);
        match &bill.payments(play, if bill.is_met_by(&tame) { &tame } else { &left }, 2)?[..] {
            [only] => self.change(play, &combined(only, &named, i64::add), -1),
            [] => Err(self.shortfall()),
            _ => Err(format!("there are several ways to pay {}: use `choose_payment`", self.cost_in_words()).into()),
        }
    }

    fn cost_in_words(&self) -> String {
        in_words(&self.amounts, self.shape)
    }

    fn shortfall(&self) -> Fault {
        format!("there is not enough to pay {}: test `can_pay` first", self.cost_in_words()).into()
    }

    fn ask(&self, play: &mut Play, text: &Text, mut settings: QuestionSettings) -> Fallible<Value> {
        let payments = self.bill().payments(play, &self.stock, MOST_CHOICES + 1)?;
        if payments.is_empty() && settings.pass.is_none() {
            return Err(self.shortfall());
        }
        let choice = |paid: Counts| {
            let paid = Amounts::exactly(paid);
            let (name, value) = (in_words(&paid, self.shape).into(), paid.to_value(&self.shape.resources, false));
            Value::map([(Key::Id.word(), name), (Key::Value.word(), value)])
        };
        let choices: Vec<Value> = payments.into_iter().map(choice).collect();
        settings.skip_if_forced |= play.reader().is_public(self.holder, self.slot);
        let paid = choose::one(play, self.holder, text, &choices, &settings)?;
        self.change(play, &Amounts::read(&paid, &self.shape.resources)?.counts, -1)?;
        Ok(paid)
    }

    fn change(&self, play: &mut Play, counts: &[i64], sign: i64) -> Fallible<()> {
        if counts.iter().any(|count| *count != 0) {
            let after = self.stock.iter().zip(counts).map(|(held, count)| held + sign * count);
            play.writer()?.set_amounts(self.holder, self.slot, &Amounts::exactly(after.collect()))?;
        }
        Ok(())
    }
}
