// AM-ALTER-6
fn cells_in_range(caster) {
    let range = constants.spell_range;
    ray(walk(caster.marker.cell, "behind", range + 1), "ahead", 2 * range + 1)
}

// AM-ALTER-4, AM-ALTER-5
fn is_alterable(cell) {
    cell.is_empty && is_exposed(cell) && cell.section != "start"
}

fn alterable_cells(caster) {
    cells_in_range(caster).filter(|cell| is_alterable(cell))
}

fn swap_partners(cell, cells) {
    without(if options.alter_same_shape { having(cells, "section", cell.section) } else { cells }, cell)
}

fn why_no_swap(caster) {
    let allowed = [];
    for cell in cells_in_range(caster) {
        if is_alterable(cell) && veto("alter", caster, cell) == () {
            if !allowed.is_empty() && !swap_partners(cell, allowed).is_empty() {
                return;
            }
            allowed.push(cell);
        }
    }
    "there is no pair of tiles that you may swap"
}

// The first tile must have a partner that no veto bars.
fn choose_tiles_to_alter(caster) {
    let cells = alterable_cells(caster);
    let allowed = cells.filter(|cell| veto("alter", caster, cell) == ());
    if allowed.len() == 2 {
        return allowed;
    }
    let firsts = cells.filter(|cell| !swap_partners(cell, allowed).is_empty());
    let first = choose_tile(caster, "Swap which tile?", firsts, "alter");
    let second = choose_tile(caster, `Swap tile ${first.index} with which tile?`, swap_partners(first, cells), "alter-with");
    [first, second]
}

fn choose_tile(caster, text, cells, topic) {
    let choices = cells.map(|cell| #{ value: cell, label: `Tile ${cell.index}: ${cell.tile.top}` });
    choose(caster, text, choices, #{ topic: topic, verb: "alter", skip_if_forced: true })
}

// AM-ALTER-3
fn swap_tiles(cell, other) {
    swap(cell.tile.top, other.tile.top);
    reveal(cell.tile);
    reveal(other.tile);
    log(`Tile ${cell.index} is now ${cell.tile.top}, and tile ${other.index} is ${other.tile.top}`);
}

// AM-FIRE-4
fn victims_in_range(caster) {
    let range = constants.spell_range;
    let rearmost = walk(caster.marker.cell, "behind", range);
    fair_game(caster.others).filter(|seat| distance(rearmost, seat.marker.cell, "ahead") <= 2 * range)
}

fn why_no_victim(caster) {
    let victims = victims_in_range(caster);
    if victims.is_empty() {
        "no chariot is in range"
    } else if victims.all(|seat| veto("hex", caster, seat) != ()) {
        veto("hex", caster, victims[0])
    }
}

fn choose_victim(caster) {
    let choices = victims_in_range(caster).map(|seat| #{ value: seat, about: damage_so_far(seat) });
    choose(caster, "Aim at which chariot?", choices, #{ topic: "victim", verb: "hex", skip_if_forced: true })
}

// AM-TELE-5
fn crosses_line(seat, tiles) {
    seat.marker.cell.index + tiles >= lap_length()
}

// AM-TELE-3, AM-TELE-4
fn teleport(seat) {
    let steps = if options.teleport_costs_movement { constants.teleport_distance } else { 0 };
    let has_landed = advance(seat, constants.teleport_distance, steps);
    if !has_landed && !options.blocked_teleport_moves_on {
        end_turn(seat);
    }
}
