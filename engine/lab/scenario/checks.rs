//! What a test can require of a game.

use serde_json::{Value as Json, json};

use super::position::TestContext;
use super::read::seat_key;
use crate::definition::{Amounts, Die};
use crate::files::{DataNode, Problems, SourceSpan};
use crate::flow::{Game, View};
use crate::state::{Prompt, Viewer};
use crate::value::{Holder, Piece, Seat, Value};

pub(super) struct Checker<'a> {
    pub game: &'a Game,
    pub context: &'a TestContext,
    pub step: &'a DataNode,
}

impl<'a> Checker<'a> {
    pub fn check(&self, key: &str, node: &DataNode) -> Result<(), Problems> {
        let (game, state) = (&self.game.rules.game, &self.game.state);
        match key {
            "expect" | "forbidden" if node.table().is_none() => {
                self.context.read(|reader| reader.expected(node, "a table", "{ \"seat0.points\" = 1 }"))
            }
            "expect" => node.entries().try_for_each(|(expression, wanted)| self.expect(expression, wanted)),
            "waiting" => self.compare(
                node,
                json!(self.game.prompts().iter().map(|prompt| prompt.seat).collect::<Vec<_>>()),
                true,
            ),
            "winners" if let Some(team) = node.text().and_then(|name| game.teams.list.get_index_of(name)) => {
                let members = game.seats().filter(|seat| state.team_of(game, *seat) == Some(team));
                let wanted = json!(members.map(Seat::index).collect::<Vec<_>>());
                let actual = self.game.outcome().map_or(json!("not over"), |outcome| json!(outcome.winners));
                self.require(wanted == actual, node.span, "this team is not the winner", wanted.clone(), actual.clone())
            }
            "winners" => self.compare(
                node,
                self.game.outcome().map_or(json!("not over"), |outcome| {
                    if outcome.lost { json!("lost") } else { json!(outcome.winners) }
                }),
                true,
            ),
            "choices" => {
                let mut wanted: Vec<String> =
                    self.context.words(node)?.iter().map(|name| self.stable_name(name)).collect();
                let mut offered = self.offered(node.span)?;
                [&mut wanted, &mut offered].into_iter().for_each(|names| names.sort());
                self.require(wanted == offered, node.span, "these are not the choices", json!(wanted), json!(offered))
            }
            "offered" | "not_offered" => self.each(node, |name, span| {
                let offered = self.offered(span)?;
                let wanted = json!(format!("`{name}` {}", key.replace('_', " ")));
                self.require(
                    offered.contains(&self.stable_name(name)) == (key == "offered"),
                    span,
                    "the choices differ",
                    wanted,
                    json!(offered),
                )
            }),
            "forbidden" => node.entries().try_for_each(|(name, words)| {
                let (forbidden, wanted) = (&self.prompt(words.span)?.forbidden, self.context.text(words)?);
                let is_so = forbidden
                    .iter()
                    .any(|choice| choice.name == self.stable_name(name) && choice.reason.contains(wanted));
                self.require(
                    is_so,
                    words.span,
                    &format!("`{name}` is not forbidden for this reason"),
                    json!(wanted),
                    json!(forbidden),
                )
            }),
            "prompt" => self.each(node, |words, span| {
                let mut risks = self.prompt(span)?.choices.iter().flat_map(|choice| &choice.risks);
                let is_a_risk = risks.any(|risk| format!("{} {}", risk.percent, risk.what).contains(words));
                let prompt = json!(self.prompt(span)?);
                self.require(
                    is_a_risk || prompt.to_string().contains(words),
                    span,
                    "the prompt does not say this",
                    json!(words),
                    prompt,
                )
            }),
            "sees" | "cannot_see" => self.each(node, |thing, span| self.visibility(thing, key == "sees", span)),
            "log_has" | "log_lacks" => self.each(node, |words, span| {
                let log = self.game.log(self.seat()?.map_or(Viewer::Spectator, Viewer::Seat));
                let found = log.iter().find(|line| line.text.contains(words)).map(|line| &line.text);
                self.require(
                    found.is_some() == (key == "log_has"),
                    span,
                    "the log differs",
                    json!(format!("{key} `{words}`")),
                    json!(found),
                )
            }),
            _ => Ok(()),
        }
    }

    fn each(&self, node: &DataNode, check: impl Fn(&str, SourceSpan) -> Result<(), Problems>) -> Result<(), Problems> {
        self.context.words(node)?.iter().zip(node.items()).try_for_each(|(word, item)| check(word, item.span))
    }

    fn require(
        &self,
        holds: bool,
        span: SourceSpan,
        message: &str,
        wanted: Json,
        actual: Json,
    ) -> Result<(), Problems> {
        let problem = || {
            self.context
                .sources
                .problem(span, message)
                .note(format!("expected: {wanted}"))
                .note(format!("  actual: {actual}"))
        };
        if holds { Ok(()) } else { Err(problem().into()) }
    }

    /// A variable from `setup` stands for the name of what it holds.
    pub fn stable_name(&self, name: &str) -> String {
        let held = self.context.variables.iter().find(|(variable, value)| {
            variable == name && matches!(value, Value::Seat(_) | Value::Card(_) | Value::Piece(_) | Value::Cell(_))
        });
        held.map_or_else(|| name.to_owned(), |(_, value)| self.game.state.id(&self.game.rules.game, value).into())
    }

    /// The step's `seat`, or else the one that it answers for.
    fn seat(&self) -> Result<Option<usize>, Problems> {
        let last = self.game.rules.game.players() as i64 - 1;
        let named =
            self.step.get("seat").map(|node| self.context.read(|reader| reader.formula(node, 0..=last))).transpose()?;
        Ok(named.map(|seat| seat as usize).or_else(|| self.step.entries().find_map(|(key, _)| seat_key(key))))
    }

    fn prompt(&self, span: SourceSpan) -> Result<&'a Prompt, Problems> {
        match (self.seat()?, self.game.prompts()) {
            (Some(seat), _) => self.prompt_of(seat, span),
            (None, [only]) => Ok(only),
            (None, []) => self.prompt_of(0, span),
            (None, _) => Err(self.context.error(span, "several seats are being asked: say which, with `seat = 0`")),
        }
    }

    pub fn prompt_of(&self, seat: usize, span: SourceSpan) -> Result<&'a Prompt, Problems> {
        self.game.prompt(seat).ok_or_else(|| {
            let asked =
                self.game.prompts().iter().map(|prompt| format!("seat{} is asked \"{}\"", prompt.seat, prompt.text));
            let over = self.game.outcome().map(|outcome| format!("the game is over: {}", outcome.reason));
            asked
                .chain(over)
                .fold(self.context.error(span, format!("seat{seat} is not being asked anything")), |problems, note| {
                    problems.note(&note)
                })
        })
    }

    fn offered(&self, span: SourceSpan) -> Result<Vec<String>, Problems> {
        Ok(self.prompt(span)?.choices.iter().map(|choice| choice.name.clone()).collect())
    }

    fn expect(&self, expression: &str, wanted: &DataNode) -> Result<(), Problems> {
        let script = self.context.script(expression, wanted.key);
        let (game, state) = (&self.game.rules.game, &self.game.state);
        let actual = self.game.rules.read_as("this", state, Some(&script), |play| {
            play.world().live = self.game.setup.live;
            let actual = script.run(play)?.result;
            actual.check_storable()?;
            Ok(actual)
        })?;
        // Amounts may be expected as they are written: "2 wood".
        if let (Some(text), Ok((shape, amounts))) = (wanted.text(), game.read_amounts(&actual))
            && actual.as_map().is_some()
        {
            let words = |amounts: Amounts| json!(amounts.words(&shape.resources));
            let expected = Amounts::read(&text.into(), &shape.resources)
                .map_err(|fault| self.context.error(wanted.span, fault))?;
            let message = format!("`{expression}` is not as expected");
            return self.require(expected == amounts, wanted.span, &message, words(expected), words(amounts));
        }
        let face_if_die = |item: &Value| match *item {
            Value::Piece(die) if state.is_die(game, die) => state.value(game, Holder::Piece(die), Die::FACE).clone(),
            _ => item.clone(),
        };
        let is_zone = matches!(actual, Value::Zone(_));
        let actual = match (actual.as_text(), actual) {
            (Some(text), _) => state.render(game, &text, Viewer::Referee).into(),
            (_, Value::Zone(zone)) => state.cards_in(zone).iter().copied().collect(),
            (_, other) if other.as_list().is_some() => other.one_or_many().iter().map(face_if_die).collect(),
            (_, other) => other,
        };
        self.compare(wanted, state.json(game, &actual), is_zone)
    }

    fn compare(&self, wanted: &DataNode, mut actual: Json, in_any_order: bool) -> Result<(), Problems> {
        let mut expected = self.context.read(|reader| Some(reader.value(wanted)))?.plain_json();
        for side in [&mut expected, &mut actual] {
            self.normalise(side);
            side.as_array_mut()
                .filter(|_| in_any_order)
                .into_iter()
                .for_each(|items| items.sort_by_key(Json::to_string));
        }
        let what = self.context.sources.text(wanted.key).trim_matches(['"', '\'']);
        self.require(
            expected == actual,
            wanted.span,
            &format!("`{what}` is not as expected"),
            expected.clone(),
            actual.clone(),
        )
    }

    fn normalise(&self, value: &mut Json) {
        match value {
            Json::Null => *value = json!("none"),
            Json::String(name) => *name = self.stable_name(name),
            Json::Array(items) => items.iter_mut().for_each(|item| self.normalise(item)),
            Json::Object(map) => map.values_mut().for_each(|item| self.normalise(item)),
            _ => {}
        }
    }

    /// `thing` is a card's id, a value's place such as `seat1.bid`, or any words.
    fn visibility(&self, thing: &str, should_see: bool, span: SourceSpan) -> Result<(), Problems> {
        let seat = self.seat()?.ok_or_else(|| self.context.error(span, "say who is looking, with `seat = 0`"))?;
        let game = &self.game.rules.game;
        let piece_name = || game.designs.get(thing).map(|design| &design.name);
        let words =
            game.cards.kinds.get(thing).map(|card| &card.name).or_else(piece_name).map_or(thing, String::as_str);
        let place = thing.rsplit_once('.').map(|(holder, name)| (self.stable_name(holder), name));
        let has_value = |view: &View, (holder, name): &(String, &str)| {
            let panels = [&view.table]
                .into_iter()
                .chain(&view.seats)
                .chain(&view.cells)
                .chain(view.pieces.iter().map(|piece| &piece.panel));
            panels.filter(|panel| panel.id == *holder).flat_map(|panel| &panel.values).any(|value| value.name == *name)
        };
        let state = &self.game.state;
        let dice = place.as_ref().and_then(|(holder, name)| {
            let seat = seat_key(holder).map(|seat| Holder::Seat(Seat::at(seat)));
            state.dice_named(game, seat.or((holder == "game").then_some(Holder::Table))?, name)
        });
        // Gives what shows it.
        let sighting = |viewer| -> Result<Option<String>, Problems> {
            if let Some(dice) = &dice {
                let is_shown = |die: &Piece| state.face_audience(game, Holder::Piece(*die)).includes(viewer);
                return Ok(dice.iter().any(is_shown).then(|| "their faces".into()));
            }
            let view = self.game.view(viewer)?;
            let prompts: Vec<_> =
                self.game.prompts().iter().filter(|prompt| viewer == Viewer::Referee || prompt.seat == seat).collect();
            if place.as_ref().is_some_and(|place| has_value(&view, place)) {
                return Ok(Some("its value".into()));
            }
            let parts = [("table", json!(view)), ("log", json!(self.game.log(viewer))), ("question", json!(prompts))];
            let part = parts.iter().find(|(_, part)| part.to_string().contains(words));
            Ok(part.map(|(name, _)| format!("the words `{words}`, in its {name}")))
        };
        if sighting(Viewer::Referee)?.is_none() {
            return Err(self
                .context
                .error(span, format!("`{thing}` is nowhere in this game, so this would prove nothing")));
        }
        let word = |sees| json!(if sees { "seen" } else { "hidden" });
        let (seen, message) = (sighting(Viewer::Seat(seat))?, format!("seat{seat}'s sight of `{thing}` differs"));
        self.require(seen.is_some() == should_see, span, &message, word(should_see), word(!should_see))
            .map_err(|problems| seen.iter().fold(problems, |problems, seen| problems.note(&format!("it sees {seen}"))))
    }
}
