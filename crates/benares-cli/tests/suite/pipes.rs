//! A solution's text is the same however it leaves the process, although a pipe borrows our memory.

use crate::shell::Shell;

#[test]
fn a_pipe_gets_what_a_file_gets() {
    let shell = Shell::new();
    // The last has more distinct blocks than are kept or lent.
    for puzzle in ["-n 15", "-n 18 --format pddl", "-p 4 -n 100 --format list", "-p 6 -n 9999 --format pddl --take 4e6"]
    {
        shell.prints(&format!("benares solve {puzzle} > file"));
        shell.prints(&format!("benares solve {puzzle} | cmp - file"));
        // The first fits in the pipe, so this reader starts after the writer has gone.
        shell.prints(&format!("benares solve {puzzle} | (sleep 0.1; cmp - file)"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_reading_end_of_a_pipe_is_a_failed_write() {
    Shell::new().refuses("benares solve -n 20 1< <(yes 2>&-)", "cannot write");
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_reader_of_a_non_blocking_pipe_gets_everything() {
    use rustix::fs::{OFlags, fcntl_setfl};
    for line in ["benares solve -n 17", "benares graph -n 8"] {
        let (shell, (reader, writer)) = (Shell::new(), std::io::pipe().unwrap());
        fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
        let mut child = shell.command(line).stdout(writer).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(300));
        assert!(std::io::read_to_string(reader).unwrap() == shell.prints(line), "{line}");
        assert!(child.wait().unwrap().success());
    }
}
