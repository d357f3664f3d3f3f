// The reaper drives to the nearest wreck, and the destroyer to the tanker nearest the reaper.
//
// To do better: prefer wrecks that are full or overlap, avoid crowds, and put the doof to work.
const REAPER: i32 = 0;
const TANKER: i32 = 3;
const WRECK: i32 = 4;

struct Unit {
    kind: i32,
    player: i32,
    x: i32,
    y: i32,
    vx: i32,
    vy: i32,
}

fn read_numbers() -> Vec<i32> {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    line.split(' ').map(|word| word.parse::<f64>().unwrap() as i32).collect()
}

fn read_unit() -> Unit {
    let n = read_numbers();
    Unit { kind: n[1], player: n[2], x: n[5], y: n[6], vx: n[7], vy: n[8] }
}

fn drive_to_nearest(kind: i32, units: &[Unit], reaper: &Unit) {
    let goals = units.iter().filter(|unit| unit.kind == kind);
    match goals.min_by_key(|unit| (unit.x - reaper.x).pow(2) + (unit.y - reaper.y).pow(2)) {
        // Aiming against the reaper's drift keeps it from overshooting.
        Some(goal) => println!("{} {} 300", goal.x - reaper.vx, goal.y - reaper.vy),
        None => println!("WAIT"),
    }
}

fn main() {
    loop {
        let _scores_and_rages: Vec<i32> = (0..6).map(|_| read_numbers()[0]).collect();
        let units: Vec<Unit> = (0..read_numbers()[0]).map(|_| read_unit()).collect();
        let reaper = units.iter().find(|unit| unit.kind == REAPER && unit.player == 0).unwrap();
        drive_to_nearest(WRECK, &units, reaper);
        drive_to_nearest(TANKER, &units, reaper);
        println!("WAIT");
    }
}
