// Drives from the middle of one cell to the next, always into the one that it has visited least.
//
// To do better: remember the walls, keep the speed up between cells, then RESTART and race.
mod arena;
use arena::Json;
use std::collections::HashMap;

const CELL_MM: f64 = 180.0;
type Cell = (i32, i32);

fn open_neighbours(cell: Cell, frame: &Json) -> Vec<Cell> {
    let mut east = frame["mouse"].number("heading_x").round() as i32;
    let mut south = frame["mouse"].number("heading_y").round() as i32;
    let mut open = vec![];
    for side in ["front", "right", "back", "left"] {
        if frame["ranges"].number(side) >= CELL_MM {
            open.push((cell.0 + east, cell.1 + south));
        }
        (east, south) = (-south, east);
    }
    open
}

/// How far east and south of the mouse the middle of a cell is.
fn offset((x, y): Cell, mouse: &Json) -> (f64, f64) {
    let middle = |index: i32| (index as f64 + 0.5) * CELL_MM;
    (middle(x) - mouse.number("x"), middle(y) - mouse.number("y"))
}

fn drive((east, south): (f64, f64), mouse: &Json) -> String {
    let (heading_x, heading_y) = (mouse.number("heading_x"), mouse.number("heading_y"));
    let (left, right) = (mouse.number("left_speed"), mouse.number("right_speed"));
    let ahead = east * heading_x + south * heading_y;
    let angle = (south * heading_x - east * heading_y).atan2(ahead);
    // Each power pulls towards the target, and is damped by the speed that it has made.
    let pull = if angle.abs() < 0.2 { 8.0 * ahead } else { 0.0 };
    let forward = (pull - 0.3 * (left + right)).min(255.0);
    let turn = 500.0 * angle - 0.25 * (left - right);
    let [left, right] = [forward + turn, forward - turn].map(|it| it.clamp(-255.0, 255.0) as i32);
    format!("'action': 'DRIVE', 'left': {left}, 'right': {right}")
}

fn main() {
    let mut visits = HashMap::new();
    let mut target = None;
    arena::run_bot("micromouse", |start, frame| {
        if frame["race"]["complete"].text == "true" {
            return "'action': 'STOP'".to_string();
        }
        let cell = target.get_or_insert((0, start["outline"].whole("height") - 1));
        let (east, south) = offset(*cell, &frame["mouse"]);
        if east.hypot(south) < 25.0 {
            *visits.entry(*cell).or_insert(0) += 1;
            let goal = &start["outline"]["goals"].items[0];
            let distance = |(x, y): Cell| (x - goal.whole("x")).abs() + (y - goal.whole("y")).abs();
            let open = open_neighbours(*cell, frame).into_iter();
            *cell = open.min_by_key(|it| (visits.get(it), distance(*it))).unwrap();
        }
        drive(offset(*cell, &frame["mouse"]), &frame["mouse"])
    });
}
