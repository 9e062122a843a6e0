//! Events, the hooks around them, and the order in which those run.

use indexmap::IndexMap;

use crate::files::{Code, DataNode, DataReader, DataTable, keys, suggest};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Moment {
    Before,
    After,
}

/// Among hooks of one priority.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) enum HookOrder {
    #[default]
    Listed,
    ActiveFirst,
    ActiveLast,
}

const ORDERS: [(&str, HookOrder); 3] =
    [("listed", HookOrder::Listed), ("active-first", HookOrder::ActiveFirst), ("active-last", HookOrder::ActiveLast)];

#[derive(Debug)]
pub(crate) struct Event {
    pub fields: Vec<String>,
    /// What happens, between the `before` and the `after` hooks.
    pub run: Option<Code>,
    pub order: HookOrder,
    /// The seat that the order starts from, if not the one whose turn it is.
    pub active: Option<Code>,
    /// By moment, who puts a hook in order among others.
    pub chosen_by: [Option<Code>; 2],
    /// All of its `after` hooks do.
    pub looks_back: bool,
    /// Any of them does.
    pub may_look_back: bool,
}

#[derive(Debug)]
pub(crate) struct Hook {
    pub event: usize,
    pub moment: Moment,
    pub run: Code,
    pub when: Option<Code>,
    /// The highest runs first.
    pub priority: i64,
    /// It runs after an event if it was in force just before it.
    pub looks_back: bool,
}

impl Moment {
    pub const BOTH: [Self; 2] = [Self::Before, Self::After];

    pub fn word(self) -> &'static str {
        if self == Self::Before { "before" } else { "after" }
    }
}

/// `header` is the `[game]` section.
pub(super) fn read_events(
    reader: &DataReader,
    section: Option<&DataNode>,
    header: &DataNode,
) -> IndexMap<String, Event> {
    let usual_order =
        header.get("hook_order").and_then(|node| reader.find(node, "order", ORDERS.map(|(name, _)| name)));
    let read = |(name, node): (&str, &DataNode)| {
        reader.check_id(name, node.key);
        let table = reader.table(node, &keys("event"));
        let order = table.one_of("order", &ORDERS).or(usual_order.map(|place| ORDERS[place].1)).unwrap_or_default();
        if order == HookOrder::Listed {
            table.forbid(&["active"], "give the event an `order` of active-first or active-last");
        }
        let event = Event {
            fields: table.names("fields"),
            run: table.code("run", &["event"]),
            order,
            active: table.code("active", &["event"]),
            chosen_by: table.get("chosen_by").map_or([None; 2], |node| read_choosers(reader, node)),
            looks_back: table.is("looks_back"),
            may_look_back: table.is("looks_back"),
        };
        (name.to_owned(), event)
    };
    reader.entries(section).map(read).collect()
}

fn read_choosers(reader: &DataReader, node: &DataNode) -> [Option<Code>; 2] {
    const VARIABLES: [&str; 2] = ["event", "owner"];
    if node.table().is_none() {
        return [reader.code(node, &VARIABLES); 2];
    }
    let table = reader.table(node, &keys("choosers"));
    Moment::BOTH.map(|moment| table.code(moment.word(), &VARIABLES))
}

/// Those of one effect or card.
pub(super) fn read_hooks(
    reader: &DataReader,
    effect: DataTable,
    variables: &[&str],
    events: &IndexMap<String, Event>,
) -> Vec<Hook> {
    let read = |moment: Moment, (name, node): (&str, &DataNode)| {
        let unknown = || reader.error(node.key, format!("there is no event `{name}`"), suggest(name, events.keys()));
        let event = events.get_index_of(name).or_else(unknown)?;
        if node.table().is_none() {
            return Some(Hook {
                event,
                moment,
                run: reader.code(node, variables)?,
                when: None,
                priority: 0,
                looks_back: false,
            });
        }
        let table = reader.table(node, &keys("hook"));
        if moment == Moment::Before {
            table.forbid(&["looks_back"], "only an `after` hook can look back");
        }
        Some(Hook {
            event,
            moment,
            run: reader.code(table.require("run", "\"event.amount -= 1\"")?, variables)?,
            when: table.code("when", variables),
            priority: table.formula("priority", -1_000_000..=1_000_000).unwrap_or(0),
            looks_back: table.is("looks_back"),
        })
    };
    let of_moment =
        |moment: Moment| reader.entries(effect.get(moment.word())).filter_map(move |entry| read(moment, entry));
    Moment::BOTH.into_iter().flat_map(of_moment).collect()
}
