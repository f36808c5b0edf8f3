//! The app in a browser. The page's script passes on keys, pointer, size and time as requests, and
//! shows the frames that come back. All that it decides is when to ask.

mod address;
mod buttons;
#[cfg(target_family = "wasm")]
mod exports;
mod files;
mod grid;
mod link;
mod messages;
mod tab;
#[cfg(test)]
mod tests;
