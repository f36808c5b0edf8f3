//! A Jupyter notebook as one Python program.

use std::path::Path;

use serde_json::Value;

use nqueens_text::{Message, msg};

/// It holds its outputs too, and those may be pictures.
pub const MAX_BYTES: u64 = 32 << 20;
/// The line that follows each cell.
pub const CELL_END: &str = "# %%";

pub fn is_one(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ipynb"))
}

/// Its code cells in order. What only Jupyter understands becomes a comment.
pub fn code(text: &str) -> Result<String, Message> {
    let refused = |cause: String| msg!("program.bad-notebook", cause = cause);
    let notebook: Value = serde_json::from_str(text).map_err(|error| refused(error.to_string()))?;
    let cells = notebook["cells"].as_array().ok_or(refused("cells".to_owned()))?;
    let mut code = String::new();
    for cell in cells.iter().filter(|cell| cell["cell_type"] == "code") {
        let parts =
            cell["source"].as_array().map_or(std::slice::from_ref(&cell["source"]), |it| it);
        for line in parts.iter().filter_map(Value::as_str).collect::<String>().lines() {
            let timed = ["%time ", "%timeit "].iter().find_map(|magic| line.strip_prefix(magic));
            let is_magic = timed.is_none() && line.starts_with(['%', '!']);
            code.extend([if is_magic { "# " } else { "" }, timed.unwrap_or(line), "\n"]);
        }
        code.extend([CELL_END, "\n"]);
    }
    Ok(code)
}
