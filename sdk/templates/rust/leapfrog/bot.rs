// Looks ahead for a dead end, which is enough for small teams only.
//
// To do better: find what the dead ends have in common, and never make one.
mod arena;

const MOVES_AHEAD: u32 = 16;

/// The stones, counted from 1, whose frogs may move, and the row after each move.
fn moves(stones: &str) -> impl Iterator<Item = (usize, String)> + '_ {
    let steps = [(">_", "_>", 1), ("><_", "_<>", 1), ("_<", "<_", 2), ("_><", "<>_", 3)];
    steps.into_iter().filter_map(|(before, after, mover)| {
        Some((stones.find(before)? + mover, stones.replace(before, after)))
    })
}

/// Whether there are `count` more moves, or the teams change sides before that.
fn can_go_on(stones: &str, count: u32) -> bool {
    count == 0
        || stones.trim_start_matches('<').trim_end_matches('>') == "_"
        || moves(stones).any(|(_, row)| can_go_on(&row, count - 1))
}

fn main() {
    arena::run_bot("leapfrog", |_start, frame| {
        let best = moves(&frame["stones"].text).max_by_key(|(_, row)| can_go_on(row, MOVES_AHEAD));
        format!("'stone': {}", best.unwrap().0)
    });
}
