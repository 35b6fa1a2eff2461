//! The tags that set thinking and answers apart.

const LONGEST_TAG: usize = 32;

/// How the Harmony chat format ends a model's thinking.
const FINAL_CHANNEL: &[u8] = b"<|channel|>final<|message|>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    Think { opens: bool },
    Answer { opens: bool },
}

/// The tag that opens a text, and its length.
pub(super) fn tag(text: &[u8]) -> Option<(Tag, usize)> {
    let spelt = [(FINAL_CHANNEL, false), (b"[THINK]", true), (b"[/THINK]", false)];
    if let Some((tag, opens)) = spelt.into_iter().find(|(tag, _)| text.starts_with(tag)) {
        return Some((Tag::Think { opens }, tag.len()));
    }
    text.strip_prefix(b"<")?;
    let opens = text.get(1) != Some(&b'/');
    let end = text.iter().take(LONGEST_TAG).position(|&byte| byte == b'>')?;
    let name = text.get(2 - usize::from(opens)..end)?;
    let among = |names: &[&str]| names.iter().any(|each| name.eq_ignore_ascii_case(each.as_bytes()));
    let thinks = among(&["think", "thinking", "thought", "reasoning", "scratchpad"]);
    let tag = if thinks {
        Tag::Think { opens }
    } else {
        among(&["answer", "final_answer"]).then_some(Tag::Answer { opens })?
    };
    Some((tag, end + 1))
}
