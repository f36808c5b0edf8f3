//! Determines which characters the terminal can be expected to show.

/// Returns true if non-ASCII text, such as Hangul, reaches the screen intact. Output to a Windows
/// console is always UTF-16, whatever the console's code page.
pub fn supports_non_ascii_text() -> bool {
    cfg!(windows) || supports_box_drawing()
}

/// Returns true if box-drawing and block characters are drawn one cell wide. If no locale is set,
/// as in a container, the terminal itself almost always supports UTF-8.
#[cfg(not(windows))]
pub fn supports_box_drawing() -> bool {
    let non_empty_variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(non_empty_variable);
    locale.is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

/// Returns true if box-drawing and block characters are drawn one cell wide. The classic Windows
/// console draws them two cells wide under East Asian code pages, but newer terminals do not.
#[cfg(windows)]
#[expect(unsafe_code, reason = "this declares a Windows API function that takes no arguments")]
pub fn supports_box_drawing() -> bool {
    const EAST_ASIAN_CODE_PAGES: [u32; 4] = [932, 936, 949, 950];
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetConsoleOutputCP() -> u32;
    }
    let is_classic =
        ["WT_SESSION", "TERM_PROGRAM"].iter().all(|name| std::env::var_os(name).is_none());
    !(is_classic && EAST_ASIAN_CODE_PAGES.contains(&GetConsoleOutputCP()))
}
