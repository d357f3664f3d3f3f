// Speaks the arena's json protocol.
#![allow(dead_code)]
use std::iter::Peekable;
use std::str::Chars;

/// Plays one match. `play` takes the game's start and a frame, and gives the members of the move,
/// in which ' stands for ". The game's .proto file names the fields.
pub fn run_bot(game: &str, mut play: impl FnMut(&Json, &Json) -> String) {
    let lines = std::io::stdin().lines();
    let mut messages = lines.map(|line| Json::read(&mut line.unwrap().chars().peekable()));
    let start = messages.next().unwrap();
    println!("{{\"ready\": true}}");
    for frame in messages {
        let members = play(&start[game], &frame[game]).replace('\'', "\"");
        println!("{{\"{game}\": {{{members}}}}}");
    }
}

/// JSON as the arena writes it, with no spaces.
#[derive(Default)]
pub struct Json {
    pub text: String,
    pub items: Vec<Json>,
    /// For an object, the name of each item.
    names: Vec<String>,
}

impl std::ops::Index<&str> for Json {
    type Output = Json;
    fn index(&self, name: &str) -> &Json {
        &self.items[self.names.iter().position(|it| it == name).expect(name)]
    }
}

impl Json {
    pub fn number(&self, name: &str) -> f64 {
        self[name].text.parse().unwrap()
    }

    pub fn whole(&self, name: &str) -> i32 {
        self.number(name) as i32
    }

    fn read(input: &mut Peekable<Chars>) -> Json {
        let mut json = Json::default();
        if let Some(open) = input.next_if(|c| "{[".contains(*c)) {
            while input.next_if(|c| "}]".contains(*c)).is_none() {
                if open == '{' {
                    json.names.push(Json::read(input).text);
                }
                json.items.push(Json::read(input));
            }
        } else if input.next_if_eq(&'"').is_some() {
            while input.next_if_eq(&'"').is_none() {
                json.text.push(read_character(input));
            }
        } else {
            json.text.extend(std::iter::from_fn(|| input.next_if(|c| !",}]".contains(*c))));
        }
        input.next_if(|c| ",:".contains(*c));
        json
    }
}

fn read_character(input: &mut Peekable<Chars>) -> char {
    if input.next_if_eq(&'\\').is_some() && input.next_if_eq(&'u').is_some() {
        let code = u32::from_str_radix(&input.take(4).collect::<String>(), 16);
        return char::from_u32(code.unwrap()).unwrap_or('?');
    }
    input.next().unwrap()
}
