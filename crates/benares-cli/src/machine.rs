//! How much memory this process can really have: the least that the machine, its containers and its limits allow.

use std::fs;
use std::path::Path;

/// Bytes that the process can still take.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// Under every limit.
    pub memory: u64,
    /// Under `ulimit -v` and `ulimit -d`, which also count what threads reserve and never touch.
    pub address_space: Option<u64>,
}

pub fn room() -> Room {
    let free = sysinfo::System::new().ok().map(|mut system| {
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        system.available_memory()
    });
    let free = free.filter(|&bytes| bytes > 0);
    let root = Path::new("/");
    let address_space = address_room(root);
    let memory = [free, cgroup_room(root), address_space].into_iter().flatten().min();
    Room { memory: memory.unwrap_or(2 * benares::Limits::default().memory), address_space }
}

/// The number that follows `key` at the start of a line. `max` and `unlimited` are no numbers.
fn figure(file: &Path, key: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

fn address_room(root: &Path) -> Option<u64> {
    let room = |(limit, used)| {
        let used = figure(&root.join("proc/self/status"), used).unwrap_or(0) << 10;
        Some(figure(&root.join("proc/self/limits"), limit)?.saturating_sub(used))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")].into_iter().filter_map(room).min()
}

/// The least room in our control group and those above it. Inside a container our own group is the mount's root.
fn cgroup_room(root: &Path) -> Option<u64> {
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let room = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limits, usage, cache) = match controllers {
            // Past `memory.high` a process is not killed, but slowed almost to a stop.
            "" => ("", &["memory.max", "memory.high"][..], "memory.current", ["inactive_file ", "active_file "]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                let cache = ["total_inactive_file ", "total_active_file "];
                ("memory", &["memory.limit_in_bytes"][..], "memory.usage_in_bytes", cache)
            }
            _ => return None,
        };
        let room = |group: &Path| {
            let folder = root.join("sys/fs/cgroup").join(mount).join(group);
            // The kernel drops cached files before it kills anything.
            let cache: u64 = cache.iter().filter_map(|key| figure(&folder.join("memory.stat"), key)).sum();
            let used = figure(&folder.join(usage), "").unwrap_or(0).saturating_sub(cache);
            Some(limits.iter().filter_map(|limit| figure(&folder.join(limit), "")).min()?.saturating_sub(used))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(room).min()
    };
    groups.lines().filter_map(room).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn machine(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        root
    }

    #[test]
    fn a_parent_group_limits_its_children_and_cached_files_are_free() {
        let root = machine(&[
            ("proc/self/cgroup", "0::/jobs/ours\n"),
            ("sys/fs/cgroup/jobs/ours/memory.max", "max\n"),
            ("sys/fs/cgroup/jobs/memory.max", "1000\n"),
            ("sys/fs/cgroup/jobs/memory.current", "400\n"),
            ("sys/fs/cgroup/jobs/memory.stat", "anon 250\ninactive_file 100\nactive_file 50\n"),
        ]);
        assert_eq!(cgroup_room(root.path()), Some(750));
    }

    #[test]
    fn the_limit_past_which_a_group_is_slowed_counts_too() {
        for max in ["max\n", "1000\n"] {
            let root = machine(&[
                ("proc/self/cgroup", "0::/ours\n"),
                ("sys/fs/cgroup/ours/memory.max", max),
                ("sys/fs/cgroup/ours/memory.high", "600\n"),
                ("sys/fs/cgroup/ours/memory.current", "100\n"),
            ]);
            assert_eq!(cgroup_room(root.path()), Some(500));
        }
    }

    #[test]
    fn a_version_1_container_sees_its_group_at_the_root() {
        let root = machine(&[
            ("proc/self/cgroup", "5:cpu:/docker/ours\n4:memory:/docker/ours\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "100\n"),
        ]);
        assert_eq!(cgroup_room(root.path()), Some(900));
    }

    #[test]
    fn address_space_in_use_is_not_room() {
        let root = machine(&[
            ("proc/self/limits", "Max data size  unlimited  unlimited  bytes\nMax address space  4096  8192  bytes\n"),
            ("proc/self/status", "VmSize:\t 1 kB\nVmData:\t 1 kB\n"),
        ]);
        assert_eq!(address_room(root.path()), Some(3072));
        assert_eq!(cgroup_room(root.path()), None);
    }
}
