//! The `[game]` table.

use crate::files::{Code, DataReader, DataTable};

const USUAL_LOOK_AHEAD: usize = 30;
pub(crate) const MOST_SEATS: usize = 16;
const SEAT_NAMES: [&str; MOST_SEATS] = [
    "Red", "Blue", "Green", "Yellow", "Purple", "Orange", "White", "Teal", "Amber", "Coral", "Indigo", "Jade", "Lime",
    "Mauve", "Navy", "Silver",
];

#[derive(Debug, Default)]
pub(crate) struct About {
    pub id: String,
    pub name: String,
    pub summary: String,
    pub fewest_players: usize,
    pub most_players: usize,
    /// One for each seat in this game.
    pub seat_names: Vec<String>,
    pub seat_symbols: Vec<String>,
    /// Those of the seats that are empty in this game too.
    pub all_seat_names: Vec<String>,
    /// The kind of zone that cards start in, unless they name another.
    pub card_zone: Option<usize>,
    pub layers: Vec<String>,
    pub verbs: Vec<String>,
    pub resources: Vec<String>,
    /// Runs on the untouched table when the game is loaded, and may `throw`.
    pub check: Option<Code>,
    pub score: Option<Code>,
    /// Names the way in which a seat has won.
    pub won_as: Option<Code>,
    /// How well a seat stands, by which the search bot judges a game that it cuts short.
    pub evaluate: Option<Code>,
    /// How many answers the search bot plays on before it does so.
    pub look_ahead: usize,
}

impl About {
    pub(super) fn read(reader: &DataReader, table: DataTable, players: Option<usize>) -> Self {
        table.check_format();
        let id = table
            .require("id", "\"my-game\"")
            .and_then(|node| reader.text(node).inspect(|id| reader.check_id(id, node.span)))
            .unwrap_or_default();
        let range = table.require("players", "[2, 4]");
        let ends: Vec<usize> = range
            .iter()
            .flat_map(|node| node.items())
            .filter_map(|end| Some(reader.formula(end, 1..=MOST_SEATS as i64)? as usize))
            .collect();
        let (fewest, most) =
            (ends.iter().copied().min().unwrap_or(1), ends.iter().copied().max().unwrap_or(MOST_SEATS));
        let usual = table.formula("usual_players", fewest as i64..=most as i64).map_or(fewest, |usual| usual as usize);
        let name = table.text("name").map_or_else(|| crate::files::readable(id), str::to_owned);
        let mut players = players.unwrap_or(usual);
        if !(fewest..=most).contains(&players) {
            let allowed = if fewest == most { fewest.to_string() } else { format!("{fewest} to {most}") };
            let problem = reader
                .sources
                .problem(range.unwrap_or(table.node).span, format!("{name} is for {allowed} players, not {players}"));
            reader.report(problem.hint("change --players").of_caller());
            players = usual;
        }
        let given = table.words("seat_names");
        let all_seat_names: Vec<String> =
            (0..most).map(|seat| given.get(seat).map_or(SEAT_NAMES[seat], String::as_str).to_owned()).collect();
        let seat_names = all_seat_names[..players].to_vec();
        let symbols = table.words("seat_symbols");
        let layers = table.words("layers");
        Self {
            id: id.to_owned(),
            name,
            summary: table.string("about"),
            fewest_players: fewest,
            most_players: most,
            seat_symbols: (0..players)
                .map(|seat| symbols.get(seat).cloned().unwrap_or_else(|| seat_names[seat].chars().take(1).collect()))
                .collect(),
            seat_names,
            all_seat_names,
            card_zone: None,
            layers: if layers.is_empty() { vec!["main".into()] } else { layers },
            verbs: table.words("verbs"),
            resources: table.words("resources"),
            check: table.code("check", &[]),
            score: table.code("score", &["seat"]),
            won_as: table.code("won_as", &["seat"]),
            evaluate: table.code("evaluate", &["seat"]),
            look_ahead: USUAL_LOOK_AHEAD,
        }
    }
}
