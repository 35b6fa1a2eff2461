//! Pictures as SVG text, and the graph of positions.
//!
//! A picture holds no script and refers to nothing outside itself. It follows the viewer's light or
//! dark theme, and the same puzzle always gives the same bytes.

mod accuracy;
mod animation;
mod canvas;
mod error;
mod graph;
mod graph_drawing;
mod layers;
mod position;
mod report;
mod scene;
mod words;

pub use accuracy::summary_svg;
pub use animation::solution_svg;
pub use error::{MAX_ANIMATED_MOVES, MAX_DRAWN_DISKS, MAX_DRAWN_EDGES, MAX_DRAWN_POSITIONS};
pub use error::{MAX_GRAPH_POSITIONS, MAX_PLOTTED_LINES, PictureError};
pub use graph::{Graph, GraphFormat};
pub use layers::layers_svg;
pub use position::{position_svg, step_svg};
pub use report::report_svg;
pub use scene::disk_colour;
