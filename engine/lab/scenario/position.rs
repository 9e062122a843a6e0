//! Builds a test's starting position: its `setup` scripts, then `given`, then its place in the flow.

use std::sync::Arc;

use super::read::Scenario;
use crate::definition::{Die, Type, find_step};
use crate::files::{Data, DataNode, DataReader, Problem, Problems, SourceSpan, Sources, suggest};
use crate::flow::{Director, Rules, jump_to};
use crate::mechanics::{Fallible, Fault, Pilot, Play, Question, Script, explain};
use crate::state::{End, Interrupt, State, Viewer, World};
use crate::value::{Class, Holder, Piece, Seat, Value, Zone};

/// The zone to which `given` sends the cards that it replaces.
pub(super) const SET_ASIDE: &str = "set_aside";

/// What `given` can say of a piece, beside its cell and values.
const POSE: [&str; 3] = ["owner", "flipped", "turns"];

struct FirstChoice;

impl Pilot for FirstChoice {
    fn pick(&mut self, _: &mut Play, _: &Question) -> Fallible<Option<usize>> {
        Ok(Some(0))
    }

    fn gives_inputs(&self) -> bool {
        false
    }
}

/// The test file, and the variables that `setup` has left.
pub(super) struct TestContext {
    pub sources: Arc<Sources>,
    pub variables: Vec<(String, Value)>,
}

impl TestContext {
    pub fn script(&self, text: &str, span: SourceSpan) -> Script {
        Script {
            text: text.to_owned(),
            sources: self.sources.clone(),
            span,
            variables: self.variables.clone(),
            earlier: Vec::new(),
        }
    }

    /// Reads a value with the usual messages.
    pub fn read<T>(&self, read: impl FnOnce(&DataReader) -> Option<T>) -> Result<T, Problems> {
        let reader = DataReader::new(&self.sources);
        read(&reader).ok_or_else(|| reader.problems.take().into())
    }

    pub fn text<'a>(&self, node: &'a DataNode) -> Result<&'a str, Problems> {
        self.read(|reader| reader.text(node))
    }

    pub fn words(&self, node: &DataNode) -> Result<Vec<String>, Problems> {
        self.read(|reader| node.items().iter().map(|item| reader.word(item)).collect())
    }

    pub fn error(&self, span: SourceSpan, message: impl Into<String>) -> Problems {
        self.sources.problem(span, message).into()
    }
}

struct PositionBuilder<'b, 'a> {
    play: &'b mut Play<'a>,
    context: &'b mut TestContext,
}

pub(super) fn build(
    rules: &Rules,
    scenario: &Scenario,
    context: &mut TestContext,
    seed: u64,
) -> Result<(State, Director), Problems> {
    let mut world = World::new(rules.game.clone(), State::clone(&rules.start));
    world.set_seed(seed);
    let director = rules.with_runtime(|runtime| {
        runtime.enter(&mut world, Some(&mut FirstChoice), |play| PositionBuilder { play, context }.build(scenario))
    })?;
    Ok((world.state, director))
}

impl PositionBuilder<'_, '_> {
    fn build(&mut self, scenario: &Scenario) -> Result<Director, Problems> {
        let (game, test) = (self.play.game(), &scenario.node);
        for setup in &scenario.setups {
            self.context.variables = self.run(self.context.text(setup)?, setup.span)?.1;
        }
        if let Some(given) = test.get("given").filter(|given| given.table().is_none()) {
            return self.context.read(|reader| reader.expected(given, "a table", "{ \"seat0.points\" = 1 }"));
        }
        for (place, value) in test.get("given").into_iter().flat_map(DataNode::entries) {
            self.give(place, value)?;
        }
        let step = |key: &str| -> Result<_, Problems> {
            let Some(node) = test.get(key).filter(|node| node.text() != Some("")) else { return Ok(None) };
            find_step(&game.phases, self.context.text(node)?)
                .map(|step| Some((step, node.span)))
                .map_err(|error| self.context.error(node.span, error))
        };
        let (start, pause_at) = (step("start")?, step("until")?.map(|(step, _)| step));
        let script = test
            .get("call")
            .map(|node| self.context.text(node).map(|text| self.context.script(text, node.span)))
            .transpose()?;
        let root = (game.phases.get_index_of(crate::definition::ROOT_PHASE).unwrap_or(0), 0);
        if let Some((start, span)) = start.or(script.as_ref().map(|script| (root, script.span))) {
            let actor = test.get("actor").map(|node| self.holder(self.context.text(node)?, node.span)).transpose()?;
            let round = test
                .get("round")
                .map_or(Ok(1), |node| self.context.read(|reader| reader.formula(node, 1..=100_000)))?;
            let world = self.play.world();
            jump_to(game, world.state_mut(), start, round as u32, actor)
                .map_err(|error| self.context.error(span, error))?;
            // A called rule runs within the turn, and not before it.
            if let (Some(crate::state::Stage::Turns { queue: Some(queue), current }), true) =
                (world.state.frames.last_mut().map(|frame| &mut frame.stage), script.is_some())
            {
                *current = queue.pop_front();
            }
        }
        Ok(Director { script, pause_at, ..Director::default() })
    }

    fn run(&mut self, text: &str, span: SourceSpan) -> Result<(Value, Vec<(String, Value)>), Problems> {
        let script = self.context.script(text, span);
        match self.play.apart(|play| script.run(play)) {
            Ok(ran) => Ok((
                Some(ran.result).filter(|result| result.check_storable().is_ok()).unwrap_or_default(),
                ran.variables,
            )),
            Err(Fault::Error(error)) => Err(explain(self.play.book(), self.play.state(), &error, Some(&script)).into()),
            Err(Fault::Exit(_)) => Err(self.context.error(span, "a test's position cannot stop or end the game")),
        }
    }

    fn holder(&mut self, text: &str, span: SourceSpan) -> Result<Holder, Problems> {
        match self.run(text, span)?.0 {
            Value::Seat(seat) => Ok(Holder::Seat(seat)),
            Value::Card(card) => Ok(Holder::Card(card)),
            Value::Piece(piece) => Ok(Holder::Piece(piece)),
            Value::Cell(cell) => Ok(Holder::Cell(cell)),
            _ if text == "game" => Ok(Holder::Table),
            other => Err(self.context.error(span, format!("`{text}` is {}, which holds no values", other.kind()))),
        }
    }

    fn seat(&mut self, text: &str, span: SourceSpan) -> Result<Seat, Problems> {
        match self.holder(text, span)? {
            Holder::Seat(seat) => Ok(seat),
            _ => Err(self.context.error(span, format!("`{text}` is not a seat"))),
        }
    }

    fn give(&mut self, place: &str, node: &DataNode) -> Result<(), Problems> {
        let game = self.play.game();
        let sources = self.context.sources.clone();
        let quoted = || {
            sources
                .problem(node.key, format!("`{place}` is not a zone or a value"))
                .hint("write the whole place in quotes, as in \"seat0.hand\" = [...]")
        };
        let (holder, name) = place.rsplit_once('.').ok_or_else(quoted)?;
        let holder = self.holder(holder, node.key)?;
        if let Some(zone) = game.zones.of_holder(holder).find(|zone| game.zones.kind_name(*zone) == name) {
            return self.fill(zone, node);
        }
        if let Some(dice) = self.play.state().dice_named(game, holder, name) {
            return self.set_faces(&dice, node);
        }
        let class = self.play.state().class(holder);
        let outcome = match (holder, game.values(class).get_full(name)) {
            (Holder::Piece(piece), None) if name == "cell" => {
                let cell = if let Value::Cell(cell) = self.handle(Type::Cell, node)? { Some(cell) } else { None };
                self.play.writer().and_then(|mut writer| writer.place_piece(piece, cell))
            }
            (Holder::Piece(piece), None) if POSE.contains(&name) => return self.pose(piece, name, node),
            (_, Some((slot, _, declared))) if !declared.derived => {
                let value = match declared.shape.kind {
                    kind @ (Type::Seat | Type::Card | Type::Piece | Type::Cell) => self.handle(kind, node)?,
                    _ => self.context.read(|reader| declared.shape.value(reader, node))?,
                };
                self.set(holder, slot, value)
            }
            _ => {
                let stored =
                    game.values(class).iter().filter(|(_, value)| !value.derived).map(|(name, _)| name.as_str());
                let names = stored
                    .chain(game.zones.of_holder(holder).map(|zone| game.zones.kind_name(zone)))
                    .chain(["cell"].into_iter().chain(POSE).filter(|_| matches!(class, Class::Piece(_))));
                return Err(self
                    .context
                    .sources
                    .problem(node.key, format!("`{name}` is not a zone or a stored value here"))
                    .hint(suggest(name, names))
                    .into());
            }
        };
        outcome.map_err(|interrupt| self.interrupted(interrupt, node.span))
    }

    /// Dice beyond those that are given are taken away.
    fn set_faces(&mut self, dice: &[Piece], node: &DataNode) -> Result<(), Problems> {
        let (game, faces) = (self.play.game(), node.items());
        if faces.len() > dice.len() {
            return Err(self
                .context
                .error(node.span, format!("these are {} faces for {} dice", faces.len(), dice.len())));
        }
        for (place, die) in dice.iter().enumerate() {
            let shape = &game.values(self.play.state().class(Holder::Piece(*die)))[Die::FACE].shape;
            let outcome = match faces.get(place) {
                Some(face) => {
                    let face = self.context.read(|reader| shape.value(reader, face))?;
                    self.set(Holder::Piece(*die), Die::FACE, face)
                }
                None => self.play.writer().and_then(|mut writer| writer.destroy_piece(*die)),
            };
            outcome.map_err(|interrupt| self.interrupted(interrupt, node.span))?;
        }
        Ok(())
    }

    fn pose(&mut self, piece: Piece, name: &str, node: &DataNode) -> Result<(), Problems> {
        let mut posed = self.play.state().pieces[piece.index()].clone();
        match name {
            "owner" => {
                posed.owner = if let Value::Seat(seat) = self.handle(Type::Seat, node)? { Some(seat) } else { None }
            }
            "flipped" => posed.is_flipped = self.context.read(|reader| reader.flag(node))?,
            _ => {
                let sides = posed.lattice(self.play.game()).map_or(1, |lattice| lattice.sides().len());
                posed.turns = self.context.read(|reader| reader.formula(node, 0..=sides as i64 - 1))? as u8;
            }
        }
        self.play.world().state_mut().pieces[piece.index()] = posed;
        Ok(())
    }

    fn set(&mut self, holder: Holder, slot: usize, value: Value) -> Result<(), Interrupt> {
        if *self.play.state().value(self.play.game(), holder, slot) == value {
            return Ok(());
        }
        self.play.writer()?.set_value(holder, slot, value)
    }

    /// A cell's name, "none", or an expression.
    fn handle(&mut self, kind: Type, node: &DataNode) -> Result<Value, Problems> {
        let text = self.context.read(|reader| reader.word(node))?;
        match self.play.game().boards.cells.get_index_of(text.as_str()) {
            Some(cell) if kind == Type::Cell => Ok(crate::value::Cell::at(cell).into()),
            _ if text == "none" => Ok(Value::Nothing),
            _ => match self.run(&text, node.span)?.0 {
                Value::Number(_) | Value::Nothing => {
                    Err(self.context.error(node.span, format!("`{text}` names nothing in this game: write a seat like \"seat0\", or a script that gives the thing")))
                }
                handle => Ok(handle),
            },
        }
    }

    /// The zone gets new copies of the listed cards, the first on top.
    fn fill(&mut self, zone: Zone, node: &DataNode) -> Result<(), Problems> {
        let game = self.play.game();
        let aside = Zone::at(game.zones.kinds[SET_ASIDE].first);
        let state = self.play.world().state_mut();
        state.cards_in(zone).to_vec().into_iter().for_each(|card| state.relocate(game, card, aside, End::Top));
        for item in node.items().iter().rev() {
            let text = self.context.text(item)?;
            let (text, player) = text.rsplit_once(" by ").map_or((text, None), |(card, seat)| (card, Some(seat)));
            let player = player.map(|seat| self.seat(seat, item.span)).transpose()?;
            let (id, is_face_up) = text.strip_suffix(" face up").map_or((text, false), |id| (id, true));
            let kind = self.context.read(|reader| {
                reader.find(&DataNode::new(Data::Text(id.into()), item.span), "card", game.cards.kinds.keys())
            })?;
            let created = self.play.writer().and_then(|mut writer| writer.create_card(kind, zone));
            let card = created.map_err(|interrupt| self.interrupted(interrupt, item.span))?;
            self.play.world().state_mut().cards[card.index()].set_player(player);
            if is_face_up {
                self.play.world().state_mut().cards[card.index()].shown = crate::state::Audience::ALL;
            }
        }
        Ok(())
    }

    fn interrupted(&self, interrupt: Interrupt, span: SourceSpan) -> Problems {
        let message = match interrupt {
            Interrupt::Error(message) => self.play.state().render(self.play.game(), &message, Viewer::Referee),
            _ => "this cannot be set".into(),
        };
        self.context.sources.locate(Problem::new(message), span).into()
    }
}
