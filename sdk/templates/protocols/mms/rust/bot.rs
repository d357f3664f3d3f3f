// Heads for the middle, always into the open cell that it has visited least.
//
// To do better: remember the walls and flood the maze, then send ackReset and drive the best route.
use std::collections::HashMap;

// North, east, south and west.
const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const SIDES: [&str; 4] = ["wallFront", "wallRight", "wallBack", "wallLeft"];

fn ask(command: &str) -> String {
    println!("{command}");
    std::io::stdin().lines().next().unwrap().unwrap()
}

fn main() {
    let width: i32 = ask("mazeWidth").parse().unwrap();
    let height: i32 = ask("mazeHeight").parse().unwrap();
    let off_middle =
        |(x, y): (i32, i32)| (2 * x + 1 - width).abs() / 2 + (2 * y + 1 - height).abs() / 2;
    let mut visits = HashMap::new();
    let (mut cell, mut heading) = ((0, 0), 0);
    while off_middle(cell) > 0 {
        *visits.entry(cell).or_insert(0) += 1;
        println!("setColor {} {} g", cell.0, cell.1);
        let after = move |turns: usize| {
            let (east, north) = STEPS[(heading + turns) % 4];
            (cell.0 + east, cell.1 + north)
        };
        let turns = (0..4)
            .filter(|&turns| ask(SIDES[turns]) == "false")
            .min_by_key(|&turns| (visits.get(&after(turns)), off_middle(after(turns))))
            .unwrap();
        if turns == 3 {
            ask("turnLeft");
        }
        for _ in 0..turns % 3 {
            ask("turnRight");
        }
        ask("moveForward");
        cell = after(turns);
        heading = (heading + turns) % 4;
    }
}
