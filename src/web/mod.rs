//! Runs the app in a browser. The page's script sends key presses, pointer events, the window size
//! and the time as requests, and displays the HTML that comes back. The script only decides when
//! to send a request.

mod address;
mod buttons;
mod editor;
#[cfg(target_family = "wasm")]
mod exports;
mod files;
mod grid;
mod homework;
mod html;
mod keyboard;
mod link;
mod messages;
mod panels;
#[cfg(all(target_family = "wasm", feature = "python-page"))]
mod python;
mod render;
mod saved;
mod tab;
#[cfg(test)]
mod tests;
