// Player 1 wanders, always taking the way that it has tried least. Player 2 never launches.
//
// To do better: head for the ingots, each a $ in the frame's map, and then bring in player 2.
mod arena;
use std::collections::HashMap;

fn main() {
    let mut tries = HashMap::new();
    arena::run_bot("cluclu", |_start, frame| {
        let player = &frame["players"].items[0];
        let (x, y) = (player.whole("x"), player.whole("y"));
        let way = |letter: &str| (x, y, player["heading"].text.clone(), letter.to_string());
        let letters = player["legal"].items.iter().map(|it| it.text.as_str());
        let letter = letters
            .filter(|&letter| letter != "WAIT")
            .min_by_key(|letter| tries.get(&way(letter)).copied())
            .unwrap_or("WAIT");
        *tries.entry(way(letter)).or_insert(0) += 1;
        format!("'player1': '{letter}', 'player2': 'WAIT'")
    });
}
