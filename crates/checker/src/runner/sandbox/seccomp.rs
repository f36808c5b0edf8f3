//! System-call filters for what Landlock does not cover: the network, a file's metadata, and on
//! older kernels, truncation and signals.

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

/// These system calls fail with "Permission denied".
#[rustfmt::skip]
const DENIED: &[c_long] = &[
    libc::SYS_socket, libc::SYS_truncate, libc::SYS_unshare,
    libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr,
    libc::SYS_add_key, libc::SYS_keyctl, libc::SYS_request_key,
    libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl,
    libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl,
    libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl,
    libc::SYS_mq_open, libc::SYS_mq_unlink,
];
/// These system calls report success and do nothing. The `chmod` calls cannot simply fail, because
/// copying a file sets the copy's mode. Ignoring `setsid` and `setpgid` keeps every process in its
/// process group, so that it is killed with the group.
const IGNORED: &[c_long] =
    &[libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_setsid, libc::SYS_setpgid];

/// The older forms of the filtered system calls, which Arm does not have.
#[cfg(target_arch = "x86_64")]
mod legacy {
    use libc::*;
    pub const DENIED: &[c_long] = &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
    pub const IGNORED: &[c_long] = &[SYS_chmod];
    pub const OPEN: Option<c_long> = Some(SYS_open);
}
#[cfg(not(target_arch = "x86_64"))]
mod legacy {
    pub const DENIED: &[libc::c_long] = &[];
    pub const IGNORED: &[libc::c_long] = &[];
    pub const OPEN: Option<libc::c_long> = None;
}

/// The number of the first system call that Linux 5.1 added. That call and all later calls are
/// reported as not implemented, and libraries fall back on older calls. This covers io_uring, which
/// would bypass these filters, the x32 calls, and any calls added in future.
const FIRST_NEW_CALL: u32 = 424;
/// A placeholder for the process's own id, which is known only after `fork`.
const OWN_PID: u32 = 0x7fed_cba9;
const SOCKET_TYPE_MASK: u64 = 0xf;
/// These three `fcntl` and `ioctl` requests choose the process that receives a signal when a file
/// is ready for I/O.
const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;

/// Maps each system call to its conditions, of which at least one has to hold. An empty list always
/// matches.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

pub struct Filters(Vec<BpfProgram>);

impl Filters {
    pub fn new(landlock_limits_signals: bool) -> Result<Filters, BackendError> {
        let ignored = unconditional_rules(IGNORED.iter().chain(legacy::IGNORED));
        let mut programs = vec![
            compile(rules_for_denied_syscalls()?, libc::EACCES)?,
            compile(ignored, 0)?,
            recent_syscalls_filter(),
        ];
        if !landlock_limits_signals {
            programs.push(compile(rules_for_signalling_others()?, libc::ESRCH)?);
        }
        Ok(Filters(programs))
    }

    /// Applies the filters to the calling thread and everything that it starts. This runs after
    /// `fork`, and allocates nothing.
    pub fn apply(&mut self) -> io::Result<()> {
        for program in &mut self.0 {
            for instruction in program.iter_mut().filter(|instruction| instruction.k == OWN_PID) {
                instruction.k = std::process::id();
            }
            seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

fn rules_for_denied_syscalls() -> Result<Rules, BackendError> {
    let mut rules = unconditional_rules(DENIED.iter().chain(legacy::DENIED));
    // Runtimes use pairs of stream sockets as pipes. A datagram socket could send to any address.
    let has_type = |kind: i32| argument_rule(1, MaskedEq(SOCKET_TYPE_MASK), kind as u64);
    rules
        .insert(libc::SYS_socketpair, vec![has_type(libc::SOCK_DGRAM)?, has_type(libc::SOCK_RAW)?]);
    // Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    let mask = (libc::O_ACCMODE | libc::O_TRUNC) as u64;
    let truncates = |flags_index| {
        let with_mode =
            |mode: i32| argument_rule(flags_index, MaskedEq(mask), (mode | libc::O_TRUNC) as u64);
        Ok(vec![with_mode(libc::O_RDONLY)?, with_mode(libc::O_ACCMODE)?])
    };
    rules.insert(libc::SYS_openat, truncates(2)?);
    if let Some(open) = legacy::OPEN {
        rules.insert(open, truncates(1)?);
    }
    // Lowering another process's limits would kill it.
    rules.insert(libc::SYS_prlimit64, vec![argument_rule(0, Ne, 0)?]);
    Ok(rules)
}

/// Matches the calls that signal another process. The first process may still signal itself, as
/// `abort` does.
fn rules_for_signalling_others() -> Result<Rules, BackendError> {
    let mut rules = unconditional_rules(&[libc::SYS_tkill]);
    let senders =
        [libc::SYS_kill, libc::SYS_tgkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo];
    for call in senders {
        rules.insert(call, vec![argument_rule(0, Ne, OWN_PID.into())?]);
    }
    let request = |number| argument_rule(1, Eq, number);
    rules.insert(libc::SYS_fcntl, vec![request(libc::F_SETOWN as u64)?, request(F_SETOWN_EX)?]);
    rules.insert(libc::SYS_ioctl, vec![request(FIOSETOWN)?, request(SIOCSPGRP)?]);
    Ok(rules)
}

/// Reports every new system call as not implemented. The filter is written directly in BPF, because
/// seccompiler cannot match a range of call numbers.
fn recent_syscalls_filter() -> BpfProgram {
    use libc::{BPF_ABS, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};

    let instruction = |code: u32, k, skip_if_false| sock_filter {
        code: code as u16,
        jt: 0,
        jf: skip_if_false,
        k,
    };
    vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        instruction(BPF_JMP | BPF_JGE | BPF_K, FIRST_NEW_CALL, 1),
        instruction(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
        instruction(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW, 0),
    ]
}

fn unconditional_rules<'a>(calls: impl IntoIterator<Item = &'a c_long>) -> Rules {
    calls.into_iter().map(|&call| (call, Vec::new())).collect()
}

fn argument_rule(
    index: u8,
    comparison: SeccompCmpOp,
    value: u64,
) -> Result<SeccompRule, BackendError> {
    let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value)?;
    SeccompRule::new(vec![condition])
}

/// Compiles a filter under which a matching system call returns `error` without running.
fn compile(rules: Rules, error: i32) -> Result<BpfProgram, BackendError> {
    let architecture = std::env::consts::ARCH.try_into()?;
    let on_match = SeccompAction::Errno(error as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, on_match, architecture)?.try_into()
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use rustix::io::Errno;
    use rustix::process::{Pid, getpid, test_kill_process};

    use super::*;

    #[test]
    fn on_an_older_kernel_a_process_can_signal_only_itself() {
        let mut other = Command::new("sleep").arg("100").spawn().unwrap();
        let other_pid = Pid::from_child(&other);
        let in_filtered_thread = std::thread::spawn(move || {
            Filters::new(false).unwrap().apply().unwrap();
            (test_kill_process(getpid()), test_kill_process(other_pid))
        });
        let results = in_filtered_thread.join();
        other.kill().unwrap();
        other.wait().unwrap();
        assert_eq!(results.unwrap(), (Ok(()), Err(Errno::SRCH)));
    }
}
