//! Measures the processor time and the memory that a running process has used.

use std::time::Duration;

#[derive(Default)]
pub struct ResourceUsage {
    pub time: Duration,
    /// The resident memory. Address space is not limited, because Java and Node would then fail to
    /// start.
    pub memory_bytes: u64,
    pub processes: usize,
}

/// Adds up the resource use of all the processes in the session of `leader`.
#[cfg(target_os = "linux")]
pub fn measure(leader: u32) -> ResourceUsage {
    // These are indices into /proc/PID/stat, counted from the field after the command's name.
    const SESSION: usize = 3;
    const TIMES: std::ops::Range<usize> = 11..15;
    const RESIDENT_PAGES: usize = 21;

    let mut usage = ResourceUsage::default();
    let mut ticks = 0;
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        if !entry.file_name().as_encoded_bytes()[0].is_ascii_digit() {
            continue;
        }
        let stat = std::fs::read(entry.path().join("stat")).unwrap_or_default();
        let stat = String::from_utf8_lossy(&stat);
        let Some((_, after_name)) = stat.rsplit_once(") ") else { continue };
        let fields: Vec<u64> =
            after_name.split(' ').map(|field| field.parse().unwrap_or(0)).collect();
        if fields.len() > RESIDENT_PAGES && fields[SESSION] == u64::from(leader) {
            ticks += fields[TIMES].iter().sum::<u64>();
            usage.memory_bytes += fields[RESIDENT_PAGES] * rustix::param::page_size() as u64;
            usage.processes += 1;
        }
    }
    usage.time = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    usage
}

/// Measures only `leader`, and not the processes that it has started.
#[cfg(any(windows, target_os = "macos"))]
pub fn measure(leader: u32) -> ResourceUsage {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    let pid = Pid::from_u32(leader);
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    let Some(process) = system.process(pid) else { return ResourceUsage::default() };
    let time = Duration::from_millis(process.accumulated_cpu_time());
    ResourceUsage { time, memory_bytes: process.memory(), processes: 1 }
}

/// On other systems a running process has only the wall-clock limit.
#[cfg(not(any(windows, target_os = "linux", target_os = "macos")))]
pub fn measure(_leader: u32) -> ResourceUsage {
    ResourceUsage::default()
}
