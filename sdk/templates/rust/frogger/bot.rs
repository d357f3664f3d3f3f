// Waits in a safe zone until it can dash straight across all five lanes.
//
// To do better: stop or hop sideways between vehicles, and plan with all of the start's traffic.
mod arena;

/// How far west a lane has travelled after `time` frames.
fn shift(lane: usize, time: i32) -> i32 {
    [2 * time, -(time / 2), time, time / 2, -2 * time][lane - 1]
}

fn main() {
    arena::run_bot("frogger", |_start, frame| {
        let (frog, time) = (&frame["frog"], frame.whole("time"));
        let row = frog.whole("row") as usize;
        let (hop, lanes_ahead): (&str, Vec<usize>) = match frog.whole("crossings") % 2 {
            0 => ("UP", (1..row).rev().collect()),
            _ => ("DOWN", (row + 1..6).collect()),
        };
        let is_clear = lanes_ahead.into_iter().zip(1..).all(|(lane, hops)| {
            let source = frog.whole("column") + shift(lane, time + hops) - shift(lane, time);
            frame["lanes"].items[lane - 1].text.as_bytes().get(source as usize) == Some(&b' ')
        });
        format!("'hop': '{}'", if is_clear { hop } else { "STAY" })
    });
}
