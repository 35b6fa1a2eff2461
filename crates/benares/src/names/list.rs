//! Lists of names, as they are typed.

/// The names in a comma list. They are kept exactly, but for a space that follows every comma.
pub fn split_names(list: &str) -> Vec<String> {
    let separator = if list.split(',').skip(1).all(|name| name.starts_with(' ')) { ", " } else { "," };
    if list.is_empty() { Vec::new() } else { list.split(separator).map(String::from).collect() }
}

/// The list that numbers so many pegs from `first`, shortened for a message if they are many.
pub(crate) fn numbers_listed(pegs: usize, first: usize) -> String {
    match pegs {
        ..=12 => (first..first + pegs).map(|number| number.to_string()).collect::<Vec<_>>().join(","),
        _ => format!("{first},…,{}", first + pegs - 1),
    }
}
