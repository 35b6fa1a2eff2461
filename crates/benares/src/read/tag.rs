//! The tags that set thinking and answers apart.

pub(super) const LONGEST_TAG: usize = 32;

/// How the Harmony chat format ends a model's thinking.
const FINAL_CHANNEL: &[u8] = b"<|channel|>final<|message|>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    Think { opens: bool },
    Answer { opens: bool },
}

/// Where the first `[THINK]` or `[/THINK]` of a text starts, which it is, and its length.
pub(super) fn bracketed_tag(text: &[u8]) -> Option<(usize, Tag, usize)> {
    memchr::memchr_iter(b'K', text).find_map(|at| {
        let upto = text.get(..at + 2)?;
        let (tag, opens) =
            [("[THINK]", true), ("[/THINK]", false)].into_iter().find(|(tag, _)| upto.ends_with(tag.as_bytes()))?;
        Some((upto.len() - tag.len(), Tag::Think { opens }, tag.len()))
    })
}

/// The tag that opens a text, and its length.
pub(super) fn tag(text: &[u8]) -> Option<(Tag, usize)> {
    if text.starts_with(FINAL_CHANNEL) {
        return Some((Tag::Think { opens: false }, FINAL_CHANNEL.len()));
    }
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
