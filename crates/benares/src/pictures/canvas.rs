//! What every picture shares: the card that it is drawn on, its colours, and text that stays text.

use std::fmt::{self, Write};

/// The space between a card's edge and what it holds.
pub(super) const MARGIN: f64 = 28.0;

/// A role that has one colour in a light theme and another in a dark one.
#[derive(Clone, Copy)]
pub(super) enum Colour {
    Card,
    Ink,
    Muted,
    Faint,
    Brass,
    Accent,
    Good,
    Bad,
}

impl Colour {
    const ALL: [Colour; 8] = [
        Colour::Card,
        Colour::Ink,
        Colour::Muted,
        Colour::Faint,
        Colour::Brass,
        Colour::Accent,
        Colour::Good,
        Colour::Bad,
    ];

    fn light_and_dark(self) -> (&'static str, &'static str) {
        match self {
            Colour::Card => ("#fdfaf4", "#1d1b22"),
            Colour::Ink => ("#28221c", "#f1ece4"),
            Colour::Muted => ("#6b6155", "#aba4b0"),
            Colour::Faint => ("#e6dccb", "#38343f"),
            Colour::Brass => ("#b9a584", "#6f6679"),
            Colour::Accent => ("#b4500f", "#f5b14f"),
            Colour::Good => ("#1c7350", "#6fd6ab"),
            Colour::Bad => ("#bd2a35", "#ff8f94"),
        }
    }

    /// Attributes that fill a shape. A viewer that knows no CSS shows the light colour.
    pub(super) fn fill(self) -> String {
        format!(r#"class="f{}" fill="{}""#, self as u8, self.light_and_dark().0)
    }

    /// Attributes that draw a line.
    pub(super) fn stroke(self, width: f64) -> String {
        let (class, colour) = (self as u8, self.light_and_dark().0);
        format!(r#"class="s{class}" fill="none" stroke="{colour}" stroke-width="{}""#, Short(width))
    }
}

/// A coordinate, to a hundredth.
pub(super) struct Short(pub f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Whole numbers print alike everywhere, and keep the printing of floats out of the page.
        let hundredths = (self.0 * 100.0).round() as i64;
        let (sign, whole, part) =
            (if hundredths < 0 { "-" } else { "" }, hundredths.abs() / 100, hundredths.abs() % 100);
        match part {
            0 => write!(f, "{sign}{whole}"),
            _ if part % 10 == 0 => write!(f, "{sign}{whole}.{}", part / 10),
            _ => write!(f, "{sign}{whole}.{part:02}"),
        }
    }
}

/// A place on the card.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Short(self.x), Short(self.y))
    }
}

/// Any text as XML character data. What XML cannot hold becomes U+FFFD.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\t' | '\n' | '\r' => f.write_char(' '),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(letter),
        })
    }
}

/// How a line of text is set.
#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
    /// SVG's `text-anchor`.
    pub anchor: &'static str,
}

impl Font {
    pub(super) const HEADING: Font = Font { size: 19.0, colour: Colour::Ink, bold: true, anchor: "start" };
    pub(super) const BODY: Font = Font { size: 14.0, colour: Colour::Muted, bold: false, anchor: "start" };
    pub(super) const LABEL: Font = Font { size: 12.0, colour: Colour::Muted, bold: false, anchor: "middle" };

    /// About how many letters fit in a width. The viewer chooses the typeface, so nobody can know.
    pub(super) fn letters_in(self, width: f64) -> usize {
        (width / (self.size * if self.bold { 0.62 } else { 0.55 })) as usize
    }
}

/// The text, with an ellipsis in its middle if it has more than `most` letters.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let letters = text.chars().count();
    if letters <= most {
        return text.to_owned();
    }
    let (head, tail) = (most / 2, most.saturating_sub(1) / 2);
    text.chars().take(head).chain(['…']).chain(text.chars().skip(letters - tail)).collect()
}

/// An SVG document that is being written, from the top down.
pub(super) struct Canvas {
    pub width: f64,
    /// How far down the card is filled.
    pub y: f64,
    body: String,
}

impl Canvas {
    pub(super) fn new(width: f64) -> Canvas {
        Canvas { width, y: MARGIN, body: String::new() }
    }

    /// Adds a line of markup, for `write!`. Users' words go through [`Escaped`].
    pub(super) fn write_fmt(&mut self, markup: fmt::Arguments<'_>) {
        self.body.write_fmt(markup).expect("a string takes any text");
        self.body.push('\n');
    }

    pub(super) fn text(&mut self, at: Point, font: Font, text: &str) {
        let (x, y, size, fill) = (Short(at.x), Short(at.y), Short(font.size), font.colour.fill());
        let weight = if font.bold { r#" font-weight="600""# } else { "" };
        let (anchor, text) = (font.anchor, Escaped(text));
        write!(self, r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}"{weight} {fill}>{text}</text>"#);
    }

    /// Adds text across the card, on as many lines as it needs.
    pub(super) fn paragraph(&mut self, font: Font, text: &str) {
        let most = font.letters_in(self.width - 2.0 * MARGIN);
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace().map(|word| shortened(word, most)) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + word.chars().count() < most => *line += &format!(" {word}"),
                _ => lines.push(word),
            }
        }
        for line in lines {
            self.text(Point { x: MARGIN, y: self.y + font.size * 0.9 }, font, &line);
            self.y += font.size * 1.5;
        }
    }

    /// A rectangle with round corners. `paint` holds its other attributes.
    pub(super) fn bar(&mut self, corner: Point, width: f64, height: f64, radius: f64, paint: &str) {
        let [x, y, width, height, radius] = [corner.x, corner.y, width, height, radius].map(Short);
        write!(self, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#);
    }

    /// The head of an arrow that ends at `tip`, coming from the direction of `tail`.
    pub(super) fn arrowhead(&mut self, tail: Point, tip: Point, size: f64, colour: Colour) {
        let scale = size / (tip.x - tail.x).hypot(tip.y - tail.y);
        let (dx, dy) = ((tip.x - tail.x) * scale, (tip.y - tail.y) * scale);
        let [left, right] = [0.5, -0.5].map(|side| Point { x: tip.x - dx + dy * side, y: tip.y - dy - dx * side });
        write!(self, r#"<path d="M{tip}L{left}L{right}Z" {}/>"#, colour.fill());
    }

    /// The document. `title` is what a screen reader says for it.
    pub(super) fn finish(self, title: &str) -> String {
        let (width, height) = (self.width, self.y + MARGIN * 0.75);
        let mut svg = Canvas::new(width);
        let (w, h) = (Short(width), Short(height));
        write!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="benares" role="img" width="{w}" height="{h}" viewBox="0 0 {w} {h}" font-family="system-ui,Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">"#
        );
        write!(svg, "<title>{}</title>", Escaped(title));
        let dark = Colour::ALL.map(|colour| {
            let (class, dark) = (colour as u8, colour.light_and_dark().1);
            format!(".benares .f{class}{{fill:{dark}}}.benares .s{class}{{stroke:{dark}}}")
        });
        write!(svg, "<style>@media(prefers-color-scheme:dark){{{}}}</style>", dark.concat());
        for paint in [Colour::Card.fill(), Colour::Faint.stroke(1.0)] {
            svg.bar(Point { x: 0.5, y: 0.5 }, width - 1.0, height - 1.0, 14.0, &paint);
        }
        svg.body + &self.body + "</svg>\n"
    }
}

/// The smallest of 1, 2, 5, 10, 20 and so on that covers `range` in at most `most` strides.
pub(super) fn tick(range: u64, most: u64) -> u64 {
    let mut round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    round.find(|&stride| range.div_ceil(stride) <= most).unwrap_or(u64::MAX)
}
