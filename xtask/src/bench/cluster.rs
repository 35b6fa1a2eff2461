//! Searches through an executor: Dask beside threads, and what many jobs in flight cost.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Target::Ratio;
use super::{Pipeline, Run, row};
use crate::python::Package;

/// One search by `on_a_cluster.py`.
struct Search {
    run: Run,
    figures: Value,
}

impl Search {
    /// `expected` is the eccentricity.
    fn new(package: &Package, disks: u32, region_disks: &str, way: &str, expected: usize) -> Result<Search> {
        let script = crate::root().join("xtask/yardsticks/on_a_cluster.py");
        let python = Pipeline::new(&package.interpreter, "").arg(script).arg(&package.folder);
        let run = python.arg(disks.to_string()).arg(region_disks).arg(way).run()?;
        let figures: Value = serde_json::from_str(&run.stdout)?;
        let layers = figures["layers"].as_array().context("no layers")?;
        let states: u64 = layers.iter().filter_map(Value::as_u64).sum();
        ensure!((layers.len() - 1, states) == (expected, 4u64.pow(disks)), "{disks} disks by {way} are wrong");
        Ok(Search { run: Run { seconds: figures["seconds"].as_f64().context("no time")?, ..run }, figures })
    }

    fn figure(&self, name: &str) -> f64 {
        self.figures[name].as_f64().unwrap_or(f64::NAN)
    }

    fn coordinator_milliseconds(&self) -> f64 {
        1000.0 * self.figure("coordinator_seconds") / self.figure("solves")
    }
}

/// The time of the search alone: the cluster is running when it starts.
pub fn dask() -> Result<()> {
    let package = Package::release()?;
    let [threads, dask] = ["threads", "dask"].map(|way| Search::new(&package, 19, "auto", way, 257));
    let (threads, dask) = (threads?, dask?);
    ensure!(dask.figures["layers"] == threads.figures["layers"], "the layers differ");
    let what = format!("19 disks on two workers; client and scheduler {:.1} ms a job", dask.coordinator_milliseconds());
    row(&what, &dask.run, Some(("by regions on two threads", &threads.run)), &[Ratio(1.3)]);
    Ok(())
}

/// With as many regions as 24 disks have on a cluster, but small ones.
pub fn in_flight() -> Result<()> {
    let package = Package::release()?;
    for jobs in ["10", "100", "1000"] {
        let search = Search::new(&package, 17, "9", jobs, 193)?;
        let (solves, spent) = (search.figure("solves") / search.figure("regions"), search.coordinator_milliseconds());
        let what =
            format!("17 disks, {jobs} jobs in flight: {solves:.2} solves a region, coordinator {spent:.2} ms a job");
        row(&what, &search.run, None, &[]);
    }
    Ok(())
}
