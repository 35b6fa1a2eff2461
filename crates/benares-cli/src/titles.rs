//! The lines at the top of a file of names that are no names: comments, and the title of a column.
//!
//! A title that is taken for a name adds a peg or a disk, and so changes every answer.

/// Words of a title that nobody would call one peg or disk. Each may have an `s` too.
const SURE: &str = "name label title peg disk disc pegname diskname rods poles posts towers stacks rings \
    namen stäbe türme scheiben nom disque tiges nombre disco torres postes nome";

/// Words that may be a title, or the name of one peg or disk.
const DOUBTFUL: &str = "rod pole post tower stack ring id value list column stab turm scheibe tige tour torre poste";

/// The only other words that a title may hold.
const FILLERS: &str = "the of for my all in order largest first de";

/// The names among the lines of a file.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    // Where every line looks like a comment, they are the names.
    let comments = lines.clone().position(|line| !is_comment(line)).unwrap_or(0);
    let lines = lines.skip(comments);
    // A title is one of a kind, which `Peg` is not above `Rod` and `Pole`.
    let mut rest = lines.clone();
    let has_title = rest.next().is_some_and(is_title) && !rest.any(is_like_a_title);
    lines.skip(has_title.into())
}

fn is_comment(line: &str) -> bool {
    let rest = ["#", "//"].iter().find_map(|mark| line.trim().strip_prefix(mark));
    rest.is_some_and(|rest| rest.trim_start_matches('#').starts_with(' ') || is_title(rest))
}

fn is_title(line: &str) -> bool {
    let ends_in_colon = line.trim().strip_suffix(':').is_some_and(|before| !before.is_empty());
    ends_in_colon || is_titled_with(line, SURE)
}

fn is_like_a_title(line: &str) -> bool {
    is_title(line) || is_titled_with(line, DOUBTFUL)
}

/// Whether a line has only the words of a title, and one from this list.
fn is_titled_with(line: &str, list: &str) -> bool {
    let among =
        |list: &str, word: &str| list.split(' ').any(|known| [word, word.trim_end_matches('s')].contains(&known));
    let line = line.to_lowercase();
    let words = || line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words().all(|word| [SURE, DOUBTFUL, FILLERS].iter().any(|list| among(list, word)))
        && words().any(|word| among(list, word))
}

/// Whether the first name may be a title after all: by its words, by a title near it, or because the others are alike
/// and it is not.
pub fn first_may_be_a_title(names: &[String]) -> bool {
    let shape = |name: &String| match name.trim() {
        number if number.bytes().all(|byte| byte.is_ascii_digit()) => Shape::Number,
        letter if letter.chars().count() == 1 => Shape::Letter,
        numbered if numbered.ends_with(|c: char| c.is_ascii_digit()) => Shape::NumberedWord,
        _ => Shape::Words,
    };
    let [first, rest @ ..] = names else { return false };
    let stands_out = || rest.iter().all(|name| shape(name) == shape(&rest[0])) && shape(first) != shape(&rest[0]);
    // A spreadsheet may put a few lines above the title, and the titles of other columns beside it.
    let has_title_cell = |line: &String| line.split([',', ';', '\t']).any(is_title);
    let is_near_a_title =
        names.iter().take(6).any(has_title_cell) || first.starts_with("sep=") || first.starts_with("```");
    !rest.contains(first) && (is_like_a_title(first) || is_near_a_title || rest.len() >= 3 && stands_out())
}

#[derive(PartialEq)]
enum Shape {
    Number,
    Letter,
    NumberedWord,
    Words,
}
