//! Which characters the terminal can be expected to show.

/// True if text beyond ASCII, such as Hangul, reaches the screen intact. A Windows console is
/// written to in UTF-16, whatever its code page.
pub fn shows_any_letter() -> bool {
    cfg!(windows) || shows_unicode()
}

/// True if box and block characters are drawn one cell wide. With no locale set at all, as in a
/// container, the terminal itself nearly always has UTF-8.
#[cfg(not(windows))]
pub fn shows_unicode() -> bool {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
    locale.is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

/// The classic console draws them double width under these code pages. Newer terminals do not.
#[cfg(windows)]
#[expect(unsafe_code, reason = "it declares a function of the system's, which takes no arguments")]
pub fn shows_unicode() -> bool {
    const EAST_ASIAN: [u32; 4] = [932, 936, 949, 950];
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetConsoleOutputCP() -> u32;
    }
    let is_classic =
        ["WT_SESSION", "TERM_PROGRAM"].iter().all(|name| std::env::var_os(name).is_none());
    !(is_classic && EAST_ASIAN.contains(&GetConsoleOutputCP()))
}
