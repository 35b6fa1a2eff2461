//! The names under which records hold the parts of a puzzle.

use crate::wording::Setting;

/// The names of one field, in the order in which they are tried. Letter case, spaces and underscores do not count.
pub(super) struct Spellings {
    pub setting: Setting,
    /// Its own name, then others that can mean nothing else. A bad value under one of these is an error.
    pub plain: &'static [&'static str],
    /// Names that as often mean something else. They count only where they hold what the field takes.
    pub vague: &'static [&'static str],
}

pub(super) const PUZZLE_FIELDS: [Spellings; 8] = [
    Spellings {
        setting: Setting::Disks,
        plain: &[
            "disks",
            "num_disks",
            "n_disks",
            "number_of_disks",
            "disk_count",
            "discs",
            "num_discs",
            "n_discs",
            "number_of_discs",
            "rings",
            "num_rings",
        ],
        vague: &[],
    },
    Spellings {
        setting: Setting::Pegs,
        plain: &[
            "pegs",
            "num_pegs",
            "n_pegs",
            "number_of_pegs",
            "peg_count",
            "rods",
            "num_rods",
            "n_rods",
            "num_towers",
        ],
        vague: &[],
    },
    Spellings {
        setting: Setting::From,
        plain: &[
            "from",
            "from_peg",
            "start_peg",
            "start_state",
            "start_position",
            "start_config",
            "initial_peg",
            "initial_state",
            "initial_position",
            "initial_config",
            "initial_configuration",
            "init_state",
            "source_peg",
            "start",
            "initial",
        ],
        vague: &["source", "src", "init", "origin"],
    },
    Spellings {
        setting: Setting::To,
        plain: &[
            "to",
            "to_peg",
            "goal_peg",
            "goal_state",
            "goal_position",
            "goal_config",
            "goal_configuration",
            "target_peg",
            "target_state",
            "target_position",
            "end_peg",
            "destination_peg",
            "dest_peg",
            "goal",
        ],
        vague: &["target", "end", "destination", "dest", "dst"],
    },
    Spellings { setting: Setting::Rules, plain: &["rules", "move_rules"], vague: &["rule", "variant", "edges"] },
    Spellings { setting: Setting::PegNames, plain: &["peg_names", "peg_labels", "rod_names"], vague: &[] },
    Spellings { setting: Setting::SmallestFirst, plain: &["smallest_first"], vague: &[] },
    Spellings { setting: Setting::DiskNames, plain: &["disk_names", "disk_labels", "disc_names"], vague: &[] },
];

impl Spellings {
    pub fn all(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.plain.iter().chain(self.vague).copied()
    }
}
