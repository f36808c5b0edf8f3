//! The panes, bars and pop-ups, a file for each.

pub mod board;
pub mod calls;
pub mod code;
pub mod counters;
pub mod data;
pub mod depths;
pub mod diagonals;
pub mod flow;
pub mod gallery;
pub mod header;
pub mod help;
pub mod hints;
pub mod lesson;
pub mod menu;
pub mod output;
pub mod pages;
pub mod popup;
pub mod program;
pub mod question;
pub mod rules;
pub mod sentence;
pub mod side;
pub mod tabs;
pub mod timeline;
pub mod tree;
pub mod until;
