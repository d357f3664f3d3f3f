// Explores depth first. It hands in its map when it is back home, and stops a race at the goal.
//
// To do better: reverse instead of turning round, and skip cells whose walls are all known.
mod arena;
use std::collections::HashMap;

const SIDES: [&str; 4] = ["front", "right", "back", "left"];

fn head(turns: i32) -> String {
    format!("'action': '{}'", ["FORWARD", "RIGHT", "RIGHT", "LEFT"][(turns & 3) as usize])
}

fn main() {
    // By cell, a bit for each open way: north, east, south and west.
    let mut passages: HashMap<i32, i32> = HashMap::new();
    let mut way_back = HashMap::new();
    arena::run_bot("maze", |start, frame| {
        if frame.whole("best_steps") > 0 {
            return "'action': 'STOP'".to_string();
        }
        let (width, height) = (start["outline"].whole("width"), start["outline"].whole("height"));
        let (here, dir) = (frame.whole("y") * width + frame.whole("x"), frame.whole("dir"));
        let turns = (0..4).filter(|&turns| frame.whole(SIDES[turns as usize]) != 0);
        let ways: Vec<i32> = turns.map(|turns| (dir + turns) % 4).collect();
        passages.insert(here, ways.iter().map(|way| 1 << way).sum());
        for way in ways {
            let there = here + [-width, 1, width, -1][way as usize];
            if !passages.contains_key(&there) {
                way_back.insert(there, (way + 2) % 4);
                return head(way - dir);
            }
        }
        if let Some(way) = way_back.get(&here) {
            return head(way - dir);
        }
        let digit = |cell: i32| format!("{:x}", passages.get(&cell).unwrap_or(&0));
        let row = |y: i32| (0..width).map(|x| digit(y * width + x)).collect::<String>();
        let rows: Vec<String> = (0..height).map(row).collect();
        format!("'action': 'GUESS', 'map': '{}'", rows.join("-"))
    });
}
