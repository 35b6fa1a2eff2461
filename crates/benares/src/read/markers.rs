//! The table of marker words, which is read from `markers.txt`.

use std::sync::LazyLock;

use hashbrown::HashMap;

/// The part that a word or a sign can play in a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Marker {
    Move,
    /// May stand anywhere in a move, and adds nothing.
    Filler,
    /// The same, and it makes a filler of the "is" before it.
    Moved,
    From,
    To,
    /// "To" after a slot, as Spanish "a" is, and otherwise a filler.
    ToOrArticle,
    On,
    /// These two follow their peg, as in Japanese.
    FromAfter,
    ToAfter,
    Disk,
    Several,
    Peg,
    /// A peg, or a pile of disks.
    Tower,
    Step,
    Time,
    /// `number`, `size`.
    Id,
    State,
    And,
    Or,
    Smallest,
    Medium,
    Largest,
    Left,
    Middle,
    Right,
    Source,
    Spare,
    Target,
    Cardinal(u8),
    Ordinal(u8),
    Last,
    /// A placeholder, a question mark, a negative number.
    Junk,
    English,
    /// A word that the table lacks.
    #[default]
    Unknown,

    /// A word with a number, such as `agent_1` or `t0`.
    Numbered,
    /// A number or a name.
    Value,
    /// Names that run together: `AB`, `1AC`.
    Glued,
    Arrow,
    Open,
    Close,
    Comma,
    Colon,
    Dash,
    Bar,
    /// The end of a sentence.
    Stop,
    Ellipsis,
}

impl Marker {
    pub fn is_noun(self) -> bool {
        matches!(self, Marker::Disk | Marker::Peg | Marker::Tower | Marker::Id)
    }

    /// Whether a peg's name can stand just before it.
    pub fn is_end(self) -> bool {
        self.is_separator() || matches!(self, Marker::To | Marker::Arrow | Marker::Peg)
    }

    pub fn is_separator(self) -> bool {
        use Marker::*;
        matches!(self, Open | Close | Comma | Colon | Dash | Bar | Stop)
    }
}

bitflags::bitflags! {
    /// What words say about the moves beside them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Cues: u16 {
        /// The move is talked about, not made.
        const AIM = 1;
        const DENIAL = 1 << 1;
        /// A later part of a list follows.
        const PART = 1 << 2;
        /// What follows replaces all before it.
        const RESTART = 1 << 3;
        /// A whole solution may follow.
        const OPENING = 1 << 4;
        const RETRACTION = 1 << 5;
        const REMARK = 1 << 6;
        const EXAMPLE = 1 << 7;
        /// Moves are left out.
        const ONWARD = 1 << 8;
        const RULES = 1 << 9;
        /// A position here is not the one after the last move.
        const ELSEWHERE = 1 << 10;
        const CASE = 1 << 11;
        /// A word for moves, as in "the first five moves".
        const STEPS = 1 << 12;
        /// The end of a list follows, without its start.
        const LATE = 1 << 13;
        const ATTEMPT = 1 << 14;
        /// The word is the first of a pair in the table.
        const OPENS_PAIR = 1 << 15;
    }
}

/// A hash of a word that ignores letter case. The table and the forms of lines are keyed by it.
pub(super) fn word_hash(word: &str) -> u64 {
    let seed = 0xcbf2_9ce4_8422_2325;
    match word.is_ascii() {
        true => word.bytes().fold(seed, |hash, byte| mix(hash, byte.to_ascii_lowercase().into())),
        false => word
            .chars()
            .flat_map(char::to_lowercase)
            .fold(seed, |hash, c| mix(hash, if c == '’' { 39 } else { c.into() })),
    }
}

/// Adds a value to a hash.
pub(super) fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// What the word with this hash means.
pub(super) fn meaning(hash: u64) -> (Marker, Cues) {
    static TABLE: LazyLock<HashMap<u64, (Marker, Cues)>> = LazyLock::new(table);
    TABLE.get(&hash).copied().unwrap_or_default()
}

fn table() -> HashMap<u64, (Marker, Cues)> {
    let mut table: HashMap<u64, (Marker, Cues)> = HashMap::with_capacity(800);
    let lines = include_str!("markers.txt").lines().filter(|line| !line.starts_with('#'));
    for (class, words) in lines.filter_map(|line| line.split_once(": ")) {
        let cue = class.strip_prefix("cue ").map(|cue| Cues::from_name(&cue.to_uppercase()).expect("a known cue"));
        for (word, place) in words.split(' ').zip(1..) {
            let mut hash = word_hash(word);
            if let Some((first, second)) = word.split_once('+') {
                table.entry(word_hash(first)).or_default().1 |= Cues::OPENS_PAIR;
                hash = mix(word_hash(first), word_hash(second));
            }
            let entry = table.entry(hash).or_default();
            match cue {
                Some(cue) => entry.1 |= cue,
                None => entry.0 = marker(class, place),
            }
        }
    }
    table
}

/// The marker of the word at a place in a line of the table.
fn marker(class: &str, place: u8) -> Marker {
    use Marker::*;
    #[rustfmt::skip]
    let classes = [
        ("move", Move), ("filler", Filler), ("from", From), ("to", To), ("to-or-article", ToOrArticle), ("on", On), ("from-after", FromAfter),
        ("to-after", ToAfter), ("disk", Disk), ("several", Several), ("peg", Peg), ("tower", Tower), ("step", Step),
        ("time", Time), ("id", Id), ("state", State), ("and", And), ("or", Or), ("smallest", Smallest),
        ("medium", Medium), ("largest", Largest), ("left", Left), ("middle", Middle), ("right", Right),
        ("source", Source), ("spare", Spare), ("target", Target), ("cardinal", Cardinal(place)),
        ("ordinal", Ordinal(place)), ("last", Last), ("moved", Moved), ("english", English),
    ];
    classes.into_iter().find(|&(name, _)| name == class).expect("a known class").1
}
