// Small games, each made to show a few things on the page.

/** A map with a river, and a stack of counters that move. */
export const front = {
  "game.toml": `
[game]
id = "front"
players = 2

[board]
hexes = { style = "flat", numbering = "0101" }
map = """
. . w w . . . .
. h . T . ~ . .
. . . . . ~ q .
. . . . . . . .
. . . . . . . .
"""
legend = { "." = "clear", w = "woods", h = "hill", T = "town", "~" = "water", q = "quicksand" }
edges = { bridge = ["0302 0402"], river = ["0301 0401", "0302 0401 0402", "0303 north_east south_east"] }
regions = { goal = "0704:0805" }

[pieces.unit]
face = "{attack}-{defence}-{move}"
fields = { attack = {}, defence = {}, move = {} }

[sheets.units]
file = "units.csv"
holds = "pieces"
kind = "unit"

[phases.game]
times = 9
steps = [{ run = "march" }]

[look]
colours = { woods = "#118833", goal = "#8346b0" }
`,
  "units.csv": `name,owner,start,face,flipped,text
Guards,Red,0203,4-4-3,2-2-3,
Militia,Red,0203,2-3-1,,
Scouts,Red,0203,1-1-6,,
Reserves,Red,,3-3-2,,
Lancers,Blue,0605,3-1-6,1-1-6,<b>Never</b> retreat.
`,
  "scripts/march.rhai": `
fn march() {
    let reach = |unit| if unit.cell == () { region("left") } else { reachable(unit.cell, unit.move) };
    let move = choose_move(seats[0], "Move a unit.", pieces("unit", seats[0]), reach, #{ pass: "Give up" });
    if move == () { lose_game("the line broke"); }
    place(move.piece, move.to);
    flip(pieces("lancers")[0]);
    rotate(pieces("lancers")[0], 1);
}
`,
};

/** Dice to keep, and then a tile to turn and lay on a board that grows. */
export const farms = {
  "game.toml": `
[game]
id = "farms"
players = 2
resources = ["wood", "stone"]

[values.seat]
goods = { type = "resources", start = "2 wood" }
orders = { type = "map" }

[dice.harvest]
count = 3
faces = ["wood"]

[dice.cup]
count = 4
faces = 6
per = "seat"
seen_by = "owner"

[boards.offer]
grid = { rows = 1, columns = 2 }

[boards.farm]
per = "seat"
grid = { grows = 8 }

[pieces.tile.fields]
cost = { type = "cost" }

[pieces.tile.list]
bend = { name = "Bend", cost = "2 wood", edges = ["river", "river", "grass", "wall"], start = "offer.a1" }
lea = { name = "Lea", cost = "1 stone", edges = ["grass", "grass", "grass", "grass"], start = "offer.b1" }

[phases.game]
steps = [{ run = "farm" }, { run = 'end_game([], "done")' }]

[look]
icons = { wood = "W" }
`,
  "scripts/farm.rhai": `
fn farm() {
    seats[0].orders = #{ mill: 2, inn: 1 };
    for seat in seats { roll_dice(seat.cup); }
    choose_kept(seats[0], "Keep which dice?", game.harvest);
    let tile = pieces("bend")[0];
    let cell = frontier(seats[0].farm)[0];
    let ways = [0, 1].map(|turns| #{ id: "turn-" + turns, value: turns, from: tile, at: cell, turns: turns });
    rotate(tile, choose(seats[0], "Which way round?", ways + [#{ id: "wait", value: 0 }]));
    place(tile, cell);
    choose(seats[0], "Content?", ["yes", "no"]);
}
`,
};

/** A secret board for each seat. */
export const fleets = {
  "game.toml": `
[game]
id = "fleets"
players = 2

[boards.sea]
per = "seat"
seen_by = "owner"
grid = { rows = 8, columns = 8 }

[pieces.ship]
[pieces.peg]
seen_by = "all"

[phases.game]
steps = [{ kind = "in-turn", run = "hide" }, { kind = "in-turn", run = "fire" }, { run = 'end_game([], "done")' }]

[look]
colours = { board = "#b9d2ee" }
shapes = { ship = "square", peg = "cross" }
`,
  "scripts/sea.rhai": `
fn hide(seat) {
    place(create("ship", seat), choose(seat, "Hide your ship.", seat.sea));
}

fn fire(seat) {
    place(create("peg", seat), choose(seat, "Fire where?", seat.rival.sea));
}
`,
};

/** A supply, a deck that its owner knows, and a trick played face down. */
export const stalls = {
  "game.toml": `
[game]
id = "stalls"
players = 2
card_zone = "supply"

[zones]
supply = { seen_by = "all", stacks = true }
trick = { seen_by = "nobody", trick = true }
deck = { per = "seat", seen_by = "nobody", known_to = "owner", shuffled = true, pile = true }
hand = { per = "seat", seen_by = "owner" }

[cards]
pearl = { name = "Pearl", copies = 1 }
silver = { name = "Silver", copies = 12 }
copper = { name = "Copper", copies = 3, zone = "deck" }
jack = { name = "Jack", zone = "hand" }

[phases.game]
steps = [{ run = "shop" }, { run = 'end_game([], "done")' }]
`,
  "scripts/shop.rhai": `
fn shop() {
    for seat in seats { move(seat.hand.cards[0], game.trick); }
    for turn in 0..3 { move(choose(seats[0], "Buy what?", game.supply.piles), seats[0].hand); }
}
`,
};

/** An open step, whose menu gains a first choice when somebody opens the stall. */
export const bazaar = {
  "game.toml": `
    game = { id = "bazaar", players = 2 }
    values.table.is_open = false
    phases.game.steps = [
      { kind = "open", actions = ["grab", "hurry", "burn", "haggle", "open"] },
      { run = 'end_game([], "dusk")' },
    ]

    [actions]
    grab = { label = "Grab the bargain", when = "game.is_open", run = "game.is_open = false" }
    hurry = { label = "Hurry the others", when = "is_ready(actor)", while_ready = true, run = 'log("Hurry!")' }
    burn = { label = "Burn everything", confirm = "Burn the whole bazaar?", run = 'log("It burns")' }
    haggle = { label = "Haggle over a rug", run = 'log(\`\${actor} haggles\`)' }
    open = { label = "Open the stall", run = "game.is_open = true" }`,
};

/** One question that is asked again and again, and two that follow from it. */
export const walk = {
  "game.toml": `
    game = { id = "walk", players = 1 }
    values.seat.steps = 0
    phases.game = { repeat = true, steps = [{ kind = "in-turn", run = "walk" }] }`,
  "scripts/walk.rhai": `
    fn walk(seat) {
        let way = choose(seat, \`After \${seat.steps} steps?\`, ["turn", "step", "run"]);
        if way == "turn" { confirm(seat, "Jump off the cliff?"); }
        if way == "run" {
            let speeds = [];
            for speed in 1..=20 { speeds.push(#{ value: speed, risks: #{ "to trip": chance("d20 <= speed", #{ speed: speed }) } }); }
            choose(seat, "How fast?", speeds);
        }
        seat.steps += 1;
        log(\`\${seat} goes on\`);
    }`,
};

/** A pile whose top card is on offer, a hand of like cards, and zones that the look places. */
export const heaps = {
  "game.toml": `
    game = { id = "heaps", players = 2, card_zone = "heap" }
    cards = { ox = { name = "Ox", copies = 60 }, long = { name = "Middleweightchampion", copies = 4, text = "Heavy." } }
    look.zones = { bet = "centre", spare = "folded" }
    phases.game = { repeat = true, steps = [{ run = "play" }] }

    [zones]
    heap = { seen_by = "all", pile = true }
    spare = { seen_by = "all" }
    hand = { per = "seat", seen_by = "owner" }
    bet = { per = "seat", seen_by = "all" }`,
  "scripts/play.rhai": `
    fn play() {
        let oxen = game.heap.cards.filter(|card| card.id == "ox");
        for place in 0..5 { move(oxen[place], seats[0].hand); }
        move(oxen[5], seats[1].bet);
        move(oxen[6], game.spare);
        move(game.heap.cards.filter(|card| card.id == "long")[0], seats[0].hand);
        choose(seats[0], "Take the top card?", [game.heap.top], #{ pass: "No" });
        choose_some(seats[0], "Give which?", seats[0].hand.cards, 2..=2);
        end_game([], "done");
    }`,
};

/** A loop on which a man goes backward, two pools of resources, and a supply whose prices are resources. */
export const loop = {
  "game.toml": `
    game = { id = "loop", players = 2, card_zone = "supply", resources = ["ruby", "onyx"] }
    board.track = { lanes = 1, sections = [{ cells = 12, turn = 180 }, { cells = 12, turn = 180 }] }
    pieces.man = { symbol = "{seat}" }
    values.seat = { gems = { type = "resources", start = "2 ruby" }, bonus = { type = "resources" } }
    zones.supply = { seen_by = "all", stacks = true }
    card_fields.price = { type = "cost" }
    cards.hall = { name = "Hall", copies = 3, price = "3 ruby" }
    phases.game.steps = [{ run = "play" }]`,
  "scripts/play.rhai": `
    fn play() {
        let man = create("man", seats[1]);
        place(man, cell_named("7"));
        confirm(seats[0], "Begin?");
        place(man, cell_named("6"));
        choose(seats[0], "Buy?", game.supply.cards, #{ pass: "No" });
        end_game([], "done");
    }`,
};
