//! A puzzle as the page's form holds it: six texts, in the words of the command's options.

use benares::{Limits, OptionError, Options, Peg, PegNames, Position, Puzzle, PuzzleError, Setup, split_names};
use serde::Serialize;

use crate::wording::{DISKS, PEGS, Result, plain, words};

/// The rules that the form offers by name.
const NAMED_RULES: [&str; 4] = ["all", "linear", "cyclic", "star"];

#[derive(Clone)]
pub struct Form {
    pub setup: Setup,
    /// The user listed the allowed moves. They stay that list, even if it happens to have a name.
    pub own_rules: bool,
}

/// The text of each field. A blank is an option left out.
#[derive(Clone, Default, Serialize)]
pub struct Fields {
    pub disks: String,
    pub pegs: String,
    pub rules: String,
    pub from: String,
    pub to: String,
    pub peg_names: String,
}

impl Fields {
    /// Their puzzle, if the page can show it.
    pub fn resolve(&self) -> Result<Form> {
        let given = |text: &String| Some(text.clone()).filter(|text| !text.trim().is_empty());
        let options = Options {
            disks: given(&self.disks).as_deref().map(Options::parse_disks).transpose().map_err(words)?,
            pegs: given(&self.pegs).as_deref().map(Options::parse_pegs).transpose().map_err(words)?,
            rules: given(&self.rules),
            from: given(&self.from),
            to: given(&self.to),
            peg_names: given(&self.peg_names).as_deref().map(split_names),
            smallest_first: false,
        };
        let past_limits =
            format!("the page shows up to {} disks, on {} to {} pegs", DISKS.end(), PEGS.start(), PEGS.end());
        let setup = options.resolve_within(&Limits::default()).map_err(|error| match error {
            OptionError::Puzzle { error: PuzzleError::Pegs(_) | PuzzleError::TooManyDisks(_), .. } => {
                past_limits.clone()
            }
            error => words(error),
        })?;
        if !DISKS.contains(&setup.puzzle().disks()) || !PEGS.contains(&(setup.puzzle().pegs() as u64)) {
            return Err(past_limits);
        }
        let is_named = |rules: String| NAMED_RULES.iter().any(|name| name.eq_ignore_ascii_case(rules.trim()));
        Ok(Form { setup, own_rules: !given(&self.rules).is_none_or(is_named) })
    }
}

impl Form {
    /// The form of the texts that the page passes.
    pub fn read(texts: &[String]) -> Result<Form> {
        let [disks, pegs, rules, from, to, peg_names] =
            std::array::from_fn(|index| texts.get(index).cloned().unwrap_or_default());
        Fields { disks, pegs, rules, from, to, peg_names }.resolve()
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.setup.puzzle()
    }

    pub fn names(&self) -> &PegNames {
        self.setup.names()
    }

    /// The form with another start and goal, which may have another number of disks.
    pub fn between(&self, from: Position, to: Position) -> Result<Form> {
        Ok(Form { setup: self.setup.between(from, to).map_err(plain)?, ..*self })
    }

    /// The form with another puzzle, and names that fit it.
    pub fn with(&self, puzzle: Puzzle, names: PegNames) -> Result<Form> {
        Ok(Form { setup: Setup::with_names(puzzle, names).map_err(words)?, ..*self })
    }

    /// The texts that resolve to this form.
    pub fn fields(&self) -> Fields {
        let options = self.setup.to_options();
        let token = |peg: Peg| self.setup.state(&Position::tower(1, peg));
        let edges: Vec<_> =
            self.puzzle().rules().edges().map(|(from, to)| [token(from), token(to)].join(">")).collect();
        Fields {
            disks: self.puzzle().disks().to_string(),
            pegs: self.puzzle().pegs().to_string(),
            rules: if self.own_rules && !edges.is_empty() {
                edges.join(",")
            } else {
                options.rules.unwrap_or_default()
            },
            from: options.from.unwrap_or_default(),
            to: options.to.unwrap_or_default(),
            peg_names: options.peg_names.unwrap_or_default().join(","),
        }
    }
}
