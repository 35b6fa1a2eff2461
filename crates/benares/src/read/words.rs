//! The words that mean something to the reader.

/// The part that a word can play. Any word can also be the name of a peg or disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Move,
    Moves,
    /// Another verb for moving: `take`, `put`.
    Verb,
    /// `is`, `goes`: between a disk and where it goes.
    Is,
    From,
    To,
    On,
    The,
    Of,
    It,
    Disk,
    Disks,
    Peg,
    /// A word for a peg that can also mean a pile of disks.
    Tower,
    Step,
    /// `id`, `number`, `size`.
    Id,
    Top,
    Smallest,
    Small,
    Medium,
    Large,
    Largest,
    Left,
    Middle,
    Right,
    Source,
    Spare,
    Target,
    /// `two`.
    Cardinal(u8),
    /// `second`.
    Ordinal(u8),
    Last,
    /// `then`, `we`, `now`: may stand before a move.
    Filler,
    /// `need`, `must`: may stand before a move, but may state an aim.
    Modal,
    Print,
    /// `state`, `position`.
    State,
    Other,
}

/// The part that a word plays, in any letter case.
pub(super) fn classify(word: &str) -> Word {
    use Word::*;
    let mut buffer = [0; 12];
    let Some(lower) = buffer.get_mut(..word.len()) else { return Other };
    lower.iter_mut().zip(word.bytes()).for_each(|(slot, byte)| *slot = byte.to_ascii_lowercase());
    match &*lower {
        b"move" | b"movedisk" | b"action" => Move,
        b"moves" => Moves,
        b"moved" | b"moving" | b"transfer" | b"transferred" | b"take" | b"put" | b"place" | b"shift" | b"pick"
        | b"bring" | b"return" | b"mv" => Verb,
        b"is" | b"are" | b"goes" | b"go" | b"jumps" | b"slides" | b"hops" | b"was" | b"back" | b"up" | b"over"
        | b"directly" => Is,
        b"from" | b"off" | b"frompeg" => From,
        b"to" | b"onto" | b"into" | b"topeg" => To,
        b"on" | b"at" => On,
        b"the" => The,
        b"of" => Of,
        b"it" => It,
        b"disk" | b"disc" | b"ring" | b"block" | b"plate" | b"piece" | b"diskid" => Disk,
        b"disks" | b"discs" | b"rings" | b"blocks" | b"plates" | b"pieces" | b"subtower" | b"substack" => Disks,
        b"peg" | b"rod" | b"pole" | b"post" | b"pillar" | b"pin" | b"needle" | b"column" | b"spindle" | b"stick"
        | b"platform" => Peg,
        b"tower" | b"stack" | b"pile" => Tower,
        b"step" | b"turn" => Step,
        b"id" | b"number" | b"no" | b"num" | b"size" | b"index" => Id,
        b"top" | b"topmost" | b"upper" => Top,
        b"smallest" => Smallest,
        b"small" | b"little" => Small,
        b"medium" | b"mid" => Medium,
        b"large" | b"big" => Large,
        b"largest" | b"biggest" => Largest,
        b"left" | b"leftmost" => Left,
        b"middle" | b"center" | b"centre" => Middle,
        b"right" | b"rightmost" => Right,
        b"source" | b"src" | b"origin" => Source,
        b"auxiliary" | b"aux" | b"spare" | b"helper" | b"temp" | b"temporary" | b"intermediate" => Spare,
        b"target" | b"destination" | b"dest" | b"dst" | b"tgt" | b"goal" => Target,
        b"one" => Cardinal(1),
        b"two" => Cardinal(2),
        b"three" => Cardinal(3),
        b"four" => Cardinal(4),
        b"five" => Cardinal(5),
        b"six" => Cardinal(6),
        b"seven" => Cardinal(7),
        b"eight" => Cardinal(8),
        b"nine" => Cardinal(9),
        b"ten" => Cardinal(10),
        b"first" => Ordinal(1),
        b"second" => Ordinal(2),
        b"third" => Ordinal(3),
        b"fourth" => Ordinal(4),
        b"fifth" => Ordinal(5),
        b"sixth" => Ordinal(6),
        b"seventh" => Ordinal(7),
        b"eighth" => Ordinal(8),
        b"last" => Last,
        b"then" | b"next" | b"now" | b"finally" | b"lastly" | b"and" | b"so" | b"we" | b"i" | b"you" | b"ll"
        | b"will" | b"let" | b"s" | b"us" | b"me" | b"after" | b"afterwards" | b"that" | b"this" | b"again"
        | b"start" | b"begin" | b"finish" | b"by" | b"simply" | b"just" | b"please" | b"firstly" | b"secondly"
        | b"ok" | b"okay" => Filler,
        b"need" | b"must" | b"can" | b"should" | b"have" => Modal,
        b"print" | b"println" | b"printf" | b"puts" | b"echo" => Print,
        b"state" | b"position" | b"config" | b"board" | b"initial" | b"current" | b"pegs" | b"towers" | b"rods"
        | b"stacks" => State,
        _ => Other,
    }
}
